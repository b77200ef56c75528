//! Reads modders' files as they are: encodings, XML with byte spans, diagnostics.
