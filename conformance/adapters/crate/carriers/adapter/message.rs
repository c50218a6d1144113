//! Messages, and how the protocol spells them.

use std::fmt::Display;

use hex_simd::AsciiCase;
use sea_streamer_types::Timestamp;

use crate::Result;

const NANOSECONDS_PER_MILLISECOND: i128 = 1_000_000;

/// A field is `None` where a request leaves it open, or where an API hides it.
#[derive(Default, PartialEq)]
pub struct Message {
    pub key: String,
    pub sequence: Option<u64>,
    pub shard: Option<u64>,
    pub time: Option<Timestamp>,
    pub payload: Vec<u8>,
}

/// The arguments of `file.write`.
pub struct FileRequest {
    pub interval: u32,
    pub ended: bool,
    pub messages: Vec<Message>,
}

pub fn parse_bytes(token: &str) -> Result<Vec<u8>> {
    match token {
        "-" => Ok(Vec::new()),
        hex => Ok(hex_simd::decode_to_vec(hex)?),
    }
}

pub fn spell_bytes(bytes: &[u8]) -> String {
    match bytes {
        [] => "-".into(),
        _ => hex_simd::encode_to_string(bytes, AsciiCase::Lower),
    }
}

fn parse_number(token: &str) -> Result<Option<u64>> {
    Ok((token != "-").then(|| token.parse()).transpose()?)
}

fn spell_number(number: Option<impl Display>) -> String {
    number.map_or("-".into(), |number| number.to_string())
}

fn parse_time(token: &str, milliseconds_per_unit: i128) -> Result<Option<Timestamp>> {
    let unit = milliseconds_per_unit * NANOSECONDS_PER_MILLISECOND;
    let time = |count| Timestamp::from_unix_timestamp_nanos(i128::from(count) * unit);
    Ok(parse_number(token)?.map(time).transpose()?)
}

fn parse_rows<const N: usize>(
    tokens: &[&str],
    parse: impl Fn(&[&str; N]) -> Result<Message>,
) -> Result<Vec<Message>> {
    match tokens.as_chunks() {
        (rows, []) => rows.iter().map(parse).collect(),
        _ => Err("a message lacks a field".into()),
    }
}

/// Parses the arguments of `line.write`.
pub fn parse_lines(tokens: &[&str]) -> Result<Vec<Message>> {
    parse_rows(tokens, |[key, seconds, payload]| {
        Ok(Message {
            key: String::from_utf8(parse_bytes(key)?)?,
            time: parse_time(seconds, 1000)?,
            payload: parse_bytes(payload)?,
            ..Message::default()
        })
    })
}

impl FileRequest {
    pub fn parse(interval: &str, end: &str, tokens: &[&str]) -> Result<Self> {
        let messages = parse_rows(tokens, |[key, sequence, shard, time, payload]| {
            Ok(Message {
                key: String::from_utf8(parse_bytes(key)?)?,
                sequence: parse_number(sequence)?,
                shard: parse_number(shard)?,
                time: parse_time(time, 1)?,
                payload: parse_bytes(payload)?,
            })
        })?;
        Ok(Self {
            interval: interval.parse()?,
            ended: end == "ended",
            messages,
        })
    }

    /// Whether a producer, which chooses each sequence, shard and time itself, can write this.
    pub fn suits_a_producer(&self) -> bool {
        let open = |m: &Message| m.sequence.is_none() && m.shard == Some(0) && m.time.is_none();
        self.interval.is_multiple_of(1024) && self.messages.iter().all(open)
    }
}

impl Message {
    /// Its fields in a reply to `line.read`, each after a space.
    pub fn spell_as_line(&self) -> String {
        let seconds = spell_number(self.time.map(Timestamp::unix_timestamp));
        let nanoseconds = spell_number(self.time.map(Timestamp::nanosecond));
        self.spell(&format!("{seconds} {nanoseconds}"))
    }

    /// Its fields in a reply to `file.read`, each after a space.
    pub fn spell_as_record(&self) -> String {
        let nanoseconds = self.time.map(Timestamp::unix_timestamp_nanos);
        let milliseconds = nanoseconds.map(|count| count / NANOSECONDS_PER_MILLISECOND);
        self.spell(&spell_number(milliseconds))
    }

    fn spell(&self, time: &str) -> String {
        let (key, payload) = (spell_bytes(self.key.as_bytes()), spell_bytes(&self.payload));
        let (sequence, shard) = (spell_number(self.sequence), spell_number(self.shard));
        format!(" {key} {sequence} {shard} {time} {payload}")
    }
}
