//! A spell rules engine for strategy games: castability, exact odds and casts.
