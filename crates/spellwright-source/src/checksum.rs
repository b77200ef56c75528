//! A hash that may be stored.

/// FNV-1a. The standard library's hashes may change between releases, and this never does.
pub fn checksum(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}
