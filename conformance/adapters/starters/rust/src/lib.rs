//! A Wirecheck adapter. Check it with: cargo build && wirecheck run -- target/debug/adapter
//!
//! Add your crate to Cargo.toml. To connect an operation, replace its `todo!` with a call to your
//! code, and add its name to OPERATIONS. To refuse an input, return an `Err`: use `?`, or
//! `Err("why".into())`. A panic fails the case. Standard output is for replies, so log with
//! `eprintln!`.

#![allow(unused_variables, dead_code)] // Until every operation is connected.

use std::panic;

const NAME: &str = "my-rust-port";
const OPERATIONS: &str = "msg.frame"; // Separated by spaces.

type Reject = Box<dyn std::error::Error>;
type Headers = Vec<(String, Vec<u8>)>;

struct Message {
    seq: u64,
    height: i64,
    from: Vec<u8>,
    topic: Vec<u8>,
    kind: Vec<u8>,
    reference: Vec<u8>,
    body: Vec<u8>,
}

/// A message on a line or in a file. A number that is absent, or hidden from you, is `None`.
struct Carried {
    key: Vec<u8>,
    sequence: Option<u64>,
    shard: Option<u64>,
    time: Option<i64>, // Since 1970: seconds on a line, milliseconds in a file.
    nanoseconds: Option<u32>, // Only from line_read.
    payload: Vec<u8>,
}

fn rs_seal(pipe: bool, payload: &[u8], headers: Headers) -> Result<Vec<u8>, Reject> {
    todo!("rs.seal: return the record")
}

fn rs_open(record: &[u8]) -> Result<(Vec<u8>, Headers), Reject> {
    todo!("rs.open: return the payload and the headers")
}

fn rs_deliver(seq: u64, record: &[u8]) -> Result<(Vec<u8>, Headers), Reject> {
    todo!("rs.deliver: return the payload and the headers")
}

fn msg_frame(value: &[u8]) -> Result<Vec<u8>, Reject> {
    Ok([format!("{}:", value.len()).as_bytes(), value].concat()) // An example: call your own code.
}

fn msg_unframe(bytes: &[u8]) -> Result<(Vec<u8>, Vec<u8>), Reject> {
    todo!("msg.unframe: return the value and the rest")
}

fn msg_encode(message: Message) -> Result<Vec<u8>, Reject> {
    todo!("msg.encode: return the bytes")
}

fn msg_decode(bytes: &[u8]) -> Result<Message, Reject> {
    todo!("msg.decode: return the message")
}

fn msg_validate(message: Message) -> Result<(), Reject> {
    todo!("msg.validate: return Err if it is invalid")
}

fn relay_encode(author: &[u8], session: &[u8], message: Message) -> Result<Vec<u8>, Reject> {
    todo!("relay.encode: return the bytes")
}

fn relay_decode(bytes: &[u8]) -> Result<(Vec<u8>, Vec<u8>, Message), Reject> {
    todo!("relay.decode: return the author, the session and the message")
}

fn line_read(bytes: &[u8]) -> Result<Vec<Carried>, Reject> {
    todo!("line.read: return the messages")
}

fn line_write(messages: Vec<Carried>) -> Result<Vec<u8>, Reject> {
    todo!("line.write: return the bytes, without refused messages")
}

fn file_read(bytes: &[u8]) -> Result<(&'static str, Vec<Carried>), Reject> {
    todo!("file.read: return `whole` or `damaged`, and the messages")
}

fn file_write(interval: u32, ended: bool, messages: Vec<Carried>) -> Result<Vec<u8>, Reject> {
    todo!("file.write: return the bytes, without refused messages")
}

// The rest speaks the protocol, and needs no change.

fn from_hex(token: &str) -> Vec<u8> {
    let hex = token.trim_start_matches('-');
    let byte = |i| u8::from_str_radix(&hex[i..i + 2], 16).expect("an argument is not hex");
    (0..hex.len()).step_by(2).map(byte).collect()
}

pub fn to_hex(bytes: impl AsRef<[u8]>) -> String {
    let digit = |nibble: u8| b"0123456789abcdef"[nibble as usize] as char;
    let digits = |byte: &u8| [digit(byte >> 4), digit(byte & 15)];
    match bytes.as_ref() {
        [] => "-".into(),
        bytes => bytes.iter().flat_map(digits).collect(),
    }
}

fn parse_headers(args: &[&str]) -> Headers {
    let name = |token| String::from_utf8(from_hex(token)).expect("a name is not UTF-8");
    let header = |pair: &[_]| (name(pair[0]), from_hex(pair[1]));
    args.chunks(2).map(header).collect()
}

fn parse_message(args: &[&str]) -> Message {
    Message {
        seq: args[0].parse().expect("bad SEQ"),
        height: args[1].parse().expect("bad HEIGHT"),
        from: from_hex(args[2]),
        topic: from_hex(args[3]),
        kind: from_hex(args[4]),
        reference: from_hex(args[5]),
        body: from_hex(args[6]),
    }
}

fn parse_carried(args: &[&str], width: usize) -> Vec<Carried> {
    let message = |m: &[&str]| Carried {
        key: from_hex(m[0]),
        sequence: m[1].parse().ok().filter(|_| width == 5),
        shard: m[2].parse().ok().filter(|_| width == 5),
        time: m[width - 2].parse().ok(),
        nanoseconds: None,
        payload: from_hex(m[width - 1]),
    };
    args.chunks(width).map(message).collect()
}

fn message_fields(m: Message) -> Vec<String> {
    let mut fields = vec![m.seq.to_string(), m.height.to_string()];
    fields.extend([m.from, m.topic, m.kind, m.reference, m.body].map(to_hex));
    fields
}

fn opened_fields((payload, headers): (Vec<u8>, Headers)) -> Vec<String> {
    let mut fields = vec![to_hex(payload)];
    for (name, value) in headers {
        fields.extend([to_hex(name), to_hex(value)]);
    }
    fields
}

fn number_field(number: Option<impl ToString>) -> String {
    number.map_or("-".into(), |number| number.to_string())
}

fn carried_fields(messages: Vec<Carried>, line: bool) -> Vec<String> {
    let mut fields = vec![];
    for m in messages {
        fields.push(to_hex(m.key));
        fields.extend([m.sequence, m.shard].map(number_field));
        fields.push(number_field(m.time));
        fields.extend(line.then(|| number_field(m.nanoseconds)));
        fields.push(to_hex(m.payload));
    }
    fields
}

fn perform(operation: &str, args: &[&str]) -> Result<Vec<String>, Reject> {
    let bytes = |i: usize| from_hex(args[i]);
    Ok(match operation {
        "hello" if args == ["1"] => vec![NAME.into(), OPERATIONS.into(), "large-requests".into()],
        "hello" => return Err("this adapter speaks version 1".into()),
        "rs.seal" => {
            let record = rs_seal(args[0] == "pipe", &bytes(1), parse_headers(&args[2..]))?;
            vec![to_hex(record)]
        }
        "rs.open" => opened_fields(rs_open(&bytes(0))?),
        "rs.deliver" => opened_fields(rs_deliver(args[0].parse().expect("bad SEQ"), &bytes(1))?),
        "msg.frame" => vec![to_hex(msg_frame(&bytes(0))?)],
        "msg.unframe" => {
            let (value, rest) = msg_unframe(&bytes(0))?;
            vec![to_hex(value), to_hex(rest)]
        }
        "msg.encode" => vec![to_hex(msg_encode(parse_message(args))?)],
        "msg.decode" => message_fields(msg_decode(&bytes(0))?),
        "msg.validate" => {
            msg_validate(parse_message(&[&["0", "0"], args].concat()))?;
            vec![]
        }
        "relay.encode" => {
            let entry = relay_encode(&bytes(0), &bytes(1), parse_message(&args[2..]))?;
            vec![to_hex(entry)]
        }
        "relay.decode" => {
            let (author, session, message) = relay_decode(&bytes(0))?;
            let senders = vec![to_hex(author), to_hex(session)];
            [senders, message_fields(message)].concat()
        }
        "line.read" => carried_fields(line_read(&bytes(0))?, true),
        "line.write" => vec![to_hex(line_write(parse_carried(args, 3))?)],
        "file.read" => {
            let (state, messages) = file_read(&bytes(0))?;
            [vec![state.into()], carried_fields(messages, false)].concat()
        }
        "file.write" => {
            let interval = args[0].parse().expect("bad INTERVAL");
            let messages = parse_carried(&args[2..], 5);
            vec![to_hex(file_write(interval, args[1] == "ended", messages)?)]
        }
        _ => panic!("unknown operation {operation}"),
    })
}

pub fn answer(line: &str) -> String {
    let tokens: Vec<&str> = line.split(' ').collect();
    let reply = match panic::catch_unwind(|| perform(tokens[1], &tokens[2..])) {
        Ok(Ok(fields)) => [vec!["ok".into()], fields].concat().join(" "),
        Ok(Err(reason)) => format!("reject {reason}"),
        Err(cause) => {
            let text = cause.downcast_ref::<String>().map(String::as_str);
            let text = text.or(cause.downcast_ref::<&str>().copied());
            format!("error panic: {}", text.unwrap_or_default())
        }
    };
    format!("{} {}", tokens[0], reply.replace('\n', " "))
}
