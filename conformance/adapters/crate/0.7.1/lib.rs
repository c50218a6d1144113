//! The adapter for ruststream-sea-file 0.7.1.

#[path = "../src/envelope.rs"]
pub mod envelope;
#[path = "../src/protocol.rs"]
pub mod protocol;

pub use ruststream::HeaderMap;
