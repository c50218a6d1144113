//! The adapter for ruststream-sea-file 0.6.0.

#[path = "../src/envelope.rs"]
pub mod envelope;
#[path = "../src/protocol.rs"]
pub mod protocol;

pub use ruststream::Headers as HeaderMap;
