//! Adapters for the four operations of docs/spec/carriers.md.
//!
//! They neither parse nor mend anything for a library, so that its faults show.

mod brokers;
mod child;
mod folder;
mod keys;
mod message;
mod protocol;
mod sea_streamer;

pub use brokers::Brokers;
pub use sea_streamer::SeaStreamer;

use crate::Result;
use message::{FileRequest, Message};

/// What a library made of a stream file.
#[derive(Default)]
pub struct Reading {
    pub messages: Vec<Message>,
    pub damaged: bool,
}

/// A library's carriers. A writer leaves out each message that the library refuses.
pub trait Library {
    /// Its name in the reply to `hello`.
    const NAME: &str;
    /// Its name on the command line.
    const ARGUMENT: &str;

    /// Subscribes to standard input, calls `feed`, and gives all that has arrived when that
    /// returns. No line has the key `unused`.
    async fn read_lines(
        keys: &[&str],
        unused: &str,
        feed: impl FnOnce() -> Result,
    ) -> Result<Vec<Message>>;

    /// Publishes to standard output.
    async fn write_lines(messages: &[Message]) -> Result;

    async fn read_file(path: &str) -> Result<Reading>;

    /// Whether the API has a way to ask for this file.
    fn can_write(request: &FileRequest) -> bool;

    async fn write_file(path: &str, request: &FileRequest) -> Result;
}

/// Runs the adapter, or, if `role` names an operation, the child process that performs it.
pub fn run<L: Library>(role: &[&str]) -> Result {
    // One for all requests: sea-streamer's producers live on the first runtime that uses them.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    match role {
        [] => protocol::serve::<L>(&runtime),
        [operation] => runtime.block_on(child::perform::<L>(operation)),
        _ => Err("too many arguments".into()),
    }
}
