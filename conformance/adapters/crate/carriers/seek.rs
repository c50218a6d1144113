//! Seeks in a stream file with sea-streamer, which steers by the markers of the beacons.

use sea_streamer_file::{FileId, MessageSource, SeekTarget, StreamMode};
use sea_streamer_types::{Message, ShardId, StreamKey, Timestamp};
use serde_json::json;

use crate::Result;

fn target(by: &str, value: u64) -> Result<SeekTarget> {
    match by {
        "sequence" => Ok(SeekTarget::SeqNo(value)),
        "time" => {
            let time = Timestamp::from_unix_timestamp_nanos(i128::from(value) * 1_000_000)?;
            Ok(SeekTarget::Timestamp(time))
        }
        _ => Err("a seek is by sequence or by time".into()),
    }
}

/// Prints, as a line of JSON, which message comes first after each seek. Times are milliseconds.
pub async fn print_each(path: &str, key: &str, shard: u64, by: &str, values: &[&str]) -> Result {
    let (key, shard) = (StreamKey::new(key)?, ShardId::new(shard));
    let mut source = MessageSource::new(FileId::new(path), StreamMode::Replay).await?;
    for value in values {
        let target = target(by, value.parse()?)?;
        source.seek(&key, &shard, target).await?;
        let found = source.next().await?.message;
        let fields = json!({
            "key": found.stream_key().name(),
            "sequence": found.sequence(),
            "shard": found.shard_id().id(),
        });
        println!("{fields}");
    }
    Ok(())
}
