//! Moves messages through the crate's brokers, by its public API alone.
//!
//! A message is one line of JSON, with the fields `key`, `headers` and `payload` of
//! `wirecheck inspect --json`. Publishing reads them from standard input.

use std::hint::black_box;
use std::{io, pin::pin};

use futures::StreamExt;
use hex_simd::AsciiCase;
use ruststream::{
    Broker, ConnectedBroker, HeaderMap, IncomingMessage, OutgoingMessage, Publisher, Subscribe,
    Subscriber,
};
use ruststream_sea_file::{
    FileBroker, FileMessage, FilePublisher, FileStream, StdioBroker, StdioPublisher,
};
use serde_json::{Map, Value, json};

use crate::Result;

enum Outlet {
    File(FilePublisher),
    Pipe(StdioPublisher),
}

fn from_hex(value: &Value) -> Result<Vec<u8>> {
    Ok(hex_simd::decode_to_vec(
        value.as_str().ok_or("not a string")?,
    )?)
}

fn to_hex(bytes: &[u8]) -> Value {
    hex_simd::encode_to_string(bytes, AsciiCase::Lower).into()
}

pub fn print(delivery: &impl IncomingMessage) {
    let headers: Map<_, _> = (delivery.headers().iter())
        .map(|(name, value)| (name.to_string(), to_hex(value)))
        .collect();
    let payload = to_hex(delivery.payload());
    println!("{}", json!({"headers": headers, "payload": payload}));
}

async fn publish(outlet: Outlet) -> Result {
    for line in io::stdin().lines() {
        let fields: Value = serde_json::from_str(&line?)?;
        let mut headers = HeaderMap::new();
        for (name, value) in fields["headers"].as_object().ok_or("no headers")? {
            headers.insert(name.clone(), from_hex(value)?);
        }
        let key = fields["key"].as_str().ok_or("no key")?;
        let payload = from_hex(&fields["payload"])?;
        let message = OutgoingMessage::new(key, payload.as_slice()).with_headers(headers);
        match &outlet {
            Outlet::File(file) => file.publish(message, None).await?,
            Outlet::Pipe(pipe) => pipe.publish(message, None).await?,
        }
    }
    Ok(())
}

pub async fn publish_file(path: &str, interval: u32, eos: bool) -> Result {
    let broker = FileBroker::new(path).beacon_interval(interval);
    let broker = if eos { broker.end_with_eos() } else { broker };
    let broker = broker.connect().await?;
    publish(Outlet::File(broker.publisher())).await?;
    broker.shutdown().await?;
    Ok(())
}

pub async fn publish_pipe() -> Result {
    let broker = StdioBroker::new().connect().await?;
    publish(Outlet::Pipe(broker.publisher())).await?;
    broker.shutdown().await?;
    Ok(())
}

pub async fn replay(path: &str, key: &str, mut take: impl FnMut(&FileMessage)) -> Result {
    let broker = FileBroker::new(path).existing_only().connect().await?;
    let from_start = FileStream::new(key).replay();
    let mut subscriber = broker.subscribe_stream(from_start).await?;
    let mut deliveries = pin!(subscriber.stream());
    while let Some(delivery) = deliveries.next().await {
        take(&delivery?);
    }
    broker.shutdown().await?;
    Ok(())
}

pub async fn count(path: &str, key: &str) -> Result {
    let mut count = 0_u64;
    replay(path, key, |delivery| {
        black_box(delivery);
        count += 1;
    })
    .await?;
    println!("{count}");
    Ok(())
}

// The end of input does not end a subscription, hence the count. Lines that arrive before the
// subscription can be lost, hence `ready`.
pub async fn subscribe(key: &str, count: usize) -> Result {
    let broker = StdioBroker::new().connect().await?;
    let mut subscriber = broker.subscribe(key).await?;
    println!("ready");
    let mut deliveries = pin!(subscriber.stream().take(count));
    while let Some(delivery) = deliveries.next().await {
        print(&delivery?);
    }
    Ok(())
}
