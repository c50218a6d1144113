//! The carriers of sea-streamer, without the crate's envelope.

use std::ptr;

use futures::StreamExt;
use sea_streamer_file::{
    DEFAULT_FILE_SIZE_LIMIT, FileConnectOptions, FileErr, FileId, FileStreamer, MessageSink,
    MessageSource, StreamMode, is_end_of_stream,
};
use sea_streamer_stdio::{StdioConsumer, StdioStreamer};
use sea_streamer_types::{
    Buffer, Consumer, Message as Delivery, MessageHeader, OwnedMessage, Producer,
    SEA_STREAMER_INTERNAL, ShardId, SharedMessage, StreamErr, StreamKey, Streamer, StreamerUri,
    Timestamp,
};

use super::message::{FileRequest, Message};
use super::{Library, Reading};
use crate::Result;

pub struct SeaStreamer;

impl Library for SeaStreamer {
    const NAME: &str = "sea-streamer-1.0.0-rc.2";
    const ARGUMENT: &str = "sea-streamer";

    async fn read_lines(
        keys: &[&str],
        unused: &str,
        feed: impl FnOnce() -> Result,
    ) -> Result<Vec<Message>> {
        let streamer = StdioStreamer::connect(StreamerUri::zero(), Default::default()).await?;
        let mut all = subscribe(&streamer, keys).await?;
        // Only this one tells a line without a key from one that spells out `broadcast`.
        let mut keyless = subscribe(&streamer, &[unused]).await?;
        feed()?;
        streamer.disconnect().await?;

        let mut keyless = drain(&mut keyless).await?.into_iter().peekable();
        let mut messages = Vec::new();
        for line in &drain(&mut all).await? {
            let mut message = message_of(line);
            if keyless.next_if(|other| is_same_line(line, other)).is_some() {
                message.key.clear();
            }
            messages.push(message);
        }
        Ok(messages)
    }

    async fn write_lines(messages: &[Message]) -> Result {
        let streamer = StdioStreamer::connect(StreamerUri::zero(), Default::default()).await?;
        let producer = streamer.create_generic_producer(Default::default()).await?;
        for (key, message) in with_stream_keys(messages) {
            match producer.send_to(&key, message.payload.as_slice()) {
                Err(StreamErr::Utf8Error(_)) => {}
                receipt => drop(receipt?.await?),
            }
        }
        Ok(producer.end().await?)
    }

    async fn read_file(path: &str) -> Result<Reading> {
        let mut messages = Vec::new();
        let damaged = match MessageSource::new(FileId::new(path), StreamMode::Replay).await {
            Ok(source) => read_records(source, &mut messages).await.is_err(),
            Err(_) => true,
        };
        Ok(Reading { messages, damaged })
    }

    // Only a producer numbers messages, and only a sink takes the other fields.
    fn can_write(request: &FileRequest) -> bool {
        request.suits_a_producer() || request.messages.iter().all(|m| m.sequence.is_some())
    }

    async fn write_file(path: &str, request: &FileRequest) -> Result {
        if request.suits_a_producer() {
            write_by_producer(FileId::new(path), request).await
        } else {
            write_by_sink(FileId::new(path), request).await
        }
    }
}

fn message_of(delivery: &impl Delivery) -> Message {
    Message {
        key: delivery.stream_key().name().to_owned(),
        sequence: Some(delivery.sequence()),
        shard: Some(delivery.shard_id().id()),
        time: Some(delivery.timestamp()),
        payload: delivery.message().as_bytes().to_vec(),
    }
}

/// The messages whose keys the library takes.
fn with_stream_keys(messages: &[Message]) -> impl Iterator<Item = (StreamKey, &Message)> {
    (messages.iter()).filter_map(|message| Some((StreamKey::new(&message.key).ok()?, message)))
}

async fn subscribe(streamer: &StdioStreamer, keys: &[&str]) -> Result<StdioConsumer> {
    let keys = keys.iter().map(|key| Ok(StreamKey::new(key)?));
    let keys = keys.collect::<Result<Vec<_>>>()?;
    Ok(streamer.create_consumer(&keys, Default::default()).await?)
}

async fn drain(consumer: &mut StdioConsumer) -> Result<Vec<SharedMessage>> {
    let lines = consumer.stream().map(|line| Ok(line?));
    lines.collect::<Vec<_>>().await.into_iter().collect()
}

/// The deliveries of one line share its buffer, which tells it from an equal line.
fn is_same_line(one: &SharedMessage, other: &SharedMessage) -> bool {
    one.header() == other.header() && ptr::eq(one.message().as_bytes(), other.message().as_bytes())
}

/// A source leaves three things to its caller, and this does them as sea-streamer's consumer does:
/// it stops at an end marker, drops internal records, and takes a lack of bytes for the end.
async fn read_records(mut source: MessageSource, messages: &mut Vec<Message>) -> Result {
    loop {
        let record = match source.next().await {
            Err(FileErr::NotEnoughBytes) => return Ok(()),
            record => record?.message,
        };
        if is_end_of_stream(&record) {
            return Ok(());
        }
        if record.stream_key().name() != SEA_STREAMER_INTERNAL {
            messages.push(message_of(&record));
        }
    }
}

async fn write_by_producer(file: FileId, request: &FileRequest) -> Result {
    let mut options = FileConnectOptions::default();
    options.set_create_only(true);
    options.set_end_with_eos(request.ended);
    options.set_beacon_interval(request.interval)?;
    let streamer = FileStreamer::connect(file.to_streamer_uri()?, options).await?;
    let producer = streamer.create_generic_producer(Default::default()).await?;
    for (key, message) in with_stream_keys(&request.messages) {
        producer.send_to(&key, message.payload.as_slice())?.await?;
    }
    Ok(producer.end().await?)
}

async fn write_by_sink(file: FileId, request: &FileRequest) -> Result {
    let mut sink = MessageSink::new(file, request.interval, DEFAULT_FILE_SIZE_LIMIT).await?;
    for (key, message) in with_stream_keys(&request.messages) {
        let shard = ShardId::new(message.shard.ok_or("no shard")?);
        let sequence = message.sequence.ok_or("no sequence")?;
        let time = message.time.unwrap_or_else(Timestamp::now_utc);
        let header = MessageHeader::new(key, shard, sequence, time);
        sink.write(OwnedMessage::new(header, message.payload.clone()))?;
    }
    Ok(sink.end(request.ended).await?)
}
