//! The carriers as the crate's brokers offer them: in envelopes, with a subscription for each key,
//! and without shards or times.

use std::error::Error;
use std::pin::pin;

use futures::StreamExt;
use ruststream::{
    Broker, ConnectedBroker, IncomingMessage, OutgoingMessage, Publisher, Subscribe, Subscriber,
};
use ruststream_sea_file::{
    ConnectedFileBroker, FileBroker, FileStream, SEQUENCE_HEADER, SeaFileError, StdioBroker,
    StdioSubscriber,
};
use sea_streamer_file::FileErr;
use sea_streamer_types::StreamErr;

use super::message::{FileRequest, Message};
use super::{Library, Reading, keys};
use crate::Result;

/// The key of the record with which the crate starts a file. It is no message.
const OWN_KEY: &str = "ruststream-internal";

pub struct Brokers;

impl Library for Brokers {
    const NAME: &str = "ruststream-sea-file-0.7.1";
    const ARGUMENT: &str = "crate";

    async fn read_lines(
        keys: &[&str],
        unused: &str,
        feed: impl FnOnce() -> Result,
    ) -> Result<Vec<Message>> {
        let broker = StdioBroker::new().connect().await?;
        let keyless = broker.subscribe(unused).await?;
        let mut subscribers = Vec::new();
        for key in keys {
            subscribers.push(broker.subscribe(key).await?);
        }
        feed()?;
        broker.shutdown().await?;

        // Every subscription gets the lines without a key, and they are given once.
        let keyless = drain(keyless).await?;
        let mut messages = Vec::new();
        for subscriber in subscribers {
            let mut repeats = keyless.iter().peekable();
            let lines = drain(subscriber).await?.into_iter();
            messages.extend(lines.filter(|line| repeats.next_if_eq(&line).is_none()));
            if repeats.next().is_some() {
                return Err("a subscription missed a line without a key".into());
            }
        }
        messages.extend(keyless.into_iter().map(|line| Message {
            key: String::new(),
            ..line
        }));
        Ok(messages)
    }

    async fn write_lines(messages: &[Message]) -> Result {
        let broker = StdioBroker::new().connect().await?;
        publish(&broker.publisher(), messages).await?;
        Ok(broker.shutdown().await?)
    }

    async fn read_file(path: &str) -> Result<Reading> {
        let mut reading = Reading::default();
        let broker = match FileBroker::new(path).existing_only().connect().await {
            Ok(broker) => broker,
            Err(error) => return note_damage(error, &mut reading).map(|()| reading),
        };
        let mut keys = keys::in_file(path).await;
        keys.remove(OWN_KEY);
        // Damage before the first record needs a subscription to show it, too.
        keys.insert(keys::unused(|key| keys.contains(key)));
        for key in keys {
            replay(&broker, &key, &mut reading).await?;
        }
        broker.shutdown().await?;
        Ok(reading)
    }

    fn can_write(request: &FileRequest) -> bool {
        request.suits_a_producer() && request.messages.iter().all(|m| m.key != OWN_KEY)
    }

    async fn write_file(path: &str, request: &FileRequest) -> Result {
        let mut broker = FileBroker::new(path).beacon_interval(request.interval);
        if request.ended {
            broker = broker.end_with_eos();
        }
        let broker = broker.connect().await?;
        publish(&broker.publisher(), &request.messages).await?;
        Ok(broker.shutdown().await?)
    }
}

fn message_of(key: &str, delivery: &impl IncomingMessage) -> Result<Message> {
    let sequence = delivery.headers().get_str(SEQUENCE_HEADER);
    Ok(Message {
        key: key.to_owned(),
        sequence: Some(sequence.ok_or("a delivery has no sequence")?.parse()?),
        payload: delivery.payload().to_vec(),
        ..Message::default()
    })
}

async fn drain(mut subscriber: StdioSubscriber) -> Result<Vec<Message>> {
    let mut messages = Vec::new();
    let mut deliveries = pin!(subscriber.stream());
    while let Some(delivery) = deliveries.next().await {
        let delivery = delivery?;
        messages.push(message_of(delivery.stream(), &delivery)?);
    }
    Ok(messages)
}

/// Passes on an error of the system, such as a lack of file watchers, which is no damage.
fn note_damage(error: SeaFileError, reading: &mut Reading) -> Result {
    let cause =
        error
            .source()
            .and_then(|source| match source.downcast_ref::<StreamErr<FileErr>>() {
                Some(StreamErr::Backend(cause)) => Some(cause),
                _ => source.downcast_ref(),
            });
    if matches!(cause, Some(FileErr::IoError(_) | FileErr::WatchError(_))) {
        return Err(error.into());
    }
    reading.damaged = true;
    Ok(())
}

async fn replay(broker: &ConnectedFileBroker, key: &str, reading: &mut Reading) -> Result {
    let mut subscriber = match broker.subscribe_stream(FileStream::new(key).replay()).await {
        Ok(subscriber) => subscriber,
        // It refuses the key, which says nothing about the file.
        Err(SeaFileError::Invalid(_)) => return Ok(()),
        Err(error) => return note_damage(error, reading),
    };
    let mut deliveries = pin!(subscriber.stream());
    while let Some(delivery) = deliveries.next().await {
        match delivery {
            Ok(next) => reading.messages.push(message_of(next.stream(), &next)?),
            Err(error) => note_damage(error, reading)?,
        }
    }
    Ok(())
}

async fn publish<P>(publisher: &P, messages: &[Message]) -> Result
where
    P: Publisher<Payload = ruststream::Lend, Error = SeaFileError>,
{
    for message in messages {
        let outgoing = OutgoingMessage::new(&message.key, message.payload.as_slice());
        match publisher.publish(outgoing, None).await {
            Ok(()) | Err(SeaFileError::Invalid(_)) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}
