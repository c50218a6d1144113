//! Finds keys to subscribe to. One that no message has does no harm.

use std::collections::BTreeSet;

use sea_streamer_file::{FileId, MessageSource, StreamMode, is_end_of_stream};
use sea_streamer_types::{MAX_STREAM_KEY_LEN, Message, is_valid_stream_key_char};

/// Every run of key characters that has a `]` behind it on its line, and none before it.
pub fn in_lines(input: &[u8]) -> BTreeSet<String> {
    String::from_utf8_lossy(input)
        .split('\n')
        .filter_map(|line| line.split_once(']'))
        .flat_map(|(start, _)| start.split(|c| !is_valid_stream_key_char(c)))
        .filter(|word| (1..=MAX_STREAM_KEY_LEN).contains(&word.len()))
        .map(str::to_owned)
        .collect()
}

/// The keys up to an end marker or an error. A beacon can cut a key in two, so searching the bytes
/// would miss some; they come from the reader that the crate itself uses.
pub async fn in_file(path: &str) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    if let Ok(mut source) = MessageSource::new(FileId::new(path), StreamMode::Replay).await {
        while let Ok(record) = source.next().await
            && !is_end_of_stream(&record.message)
        {
            keys.insert(record.message.stream_key().name().to_owned());
        }
    }
    keys
}

/// A stream key that is not `taken`.
pub fn unused(taken: impl Fn(&str) -> bool) -> String {
    (0_u64..)
        .map(|number| format!("unused-{number}"))
        .find(|key| !taken(key))
        .expect("an input is finite")
}
