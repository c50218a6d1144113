//! The adapter protocol (docs/spec/protocol.md) around the crate's envelope.

use std::error::Error;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::panic::{self, AssertUnwindSafe};

use bytes::Bytes;
use hex_simd::AsciiCase;

use crate::{HeaderMap, envelope};

const BUFFER_SIZE: usize = 1 << 16;
const HELLO: &str = concat!(
    " ok ruststream-sea-file-",
    env!("RELEASE"),
    " rs.seal rs.open rs.deliver large-requests"
);

/// Answers the requests on standard input until it ends.
pub fn serve() -> io::Result<()> {
    let mut input = BufReader::with_capacity(BUFFER_SIZE, io::stdin().lock());
    let mut output = BufWriter::with_capacity(BUFFER_SIZE, io::stdout().lock());
    let (mut request, mut reply) = (String::new(), String::new());
    while input.read_line(&mut request)? > 0 {
        answer(request.trim_end(), &mut reply);
        request.clear();
        reply.push('\n');
        output.write_all(reply.as_bytes())?;
        // The next read can block only if no whole line is waiting.
        if !input.buffer().contains(&b'\n') {
            output.flush()?;
        }
    }
    output.flush()
}

/// Replaces `reply` with the answer to `request`. Neither has an LF.
pub fn answer(request: &str, reply: &mut String) {
    let mut tokens = request.split_ascii_whitespace();
    let id = tokens.next().unwrap_or_default();
    let tokens: Vec<&str> = tokens.collect();
    id.clone_into(reply);
    let problem = match panic::catch_unwind(AssertUnwindSafe(|| perform(&tokens, reply))) {
        Ok(Ok(())) => return,
        Ok(Err(error)) => format!("bad request: {error}"),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied());
            format!("panic: {}", text.unwrap_or_default())
        }
    };
    *reply = format!("{id} error {}", problem.replace('\n', " "));
}

fn perform(tokens: &[&str], reply: &mut String) -> Result<(), Box<dyn Error>> {
    match tokens {
        ["hello", "1"] => reply.push_str(HELLO),
        ["hello", ..] => reply.push_str(" reject"),
        ["rs.seal", medium @ ("file" | "pipe"), payload, pairs @ ..] => {
            let record = envelope::seal(&headers(pairs)?, &bytes(payload)?, *medium == "pipe");
            reply.push_str(" ok");
            push_bytes(reply, &record);
        }
        ["rs.open", record] => push_message(reply, envelope::open(&bytes(record)?)),
        ["rs.deliver", sequence, record] => {
            push_message(reply, envelope::deliver(sequence.parse()?, &bytes(record)?));
        }
        _ => return Err("unknown operation or wrong arguments".into()),
    }
    Ok(())
}

fn bytes(token: &str) -> Result<Vec<u8>, &'static str> {
    match token {
        "-" => Ok(Vec::new()),
        hex => hex_simd::decode_to_vec(hex).map_err(|_| "an argument is not hex"),
    }
}

fn headers(tokens: &[&str]) -> Result<HeaderMap, Box<dyn Error>> {
    let (pairs, []) = tokens.as_chunks() else {
        return Err("a header has no value".into());
    };
    let mut headers = HeaderMap::new();
    for [name, value] in pairs {
        headers.insert(String::from_utf8(bytes(name)?)?, bytes(value)?);
    }
    Ok(headers)
}

fn push_bytes(reply: &mut String, bytes: &[u8]) {
    reply.push_str(if bytes.is_empty() { " -" } else { " " });
    hex_simd::encode_append(bytes, reply, AsciiCase::Lower);
}

fn push_message(reply: &mut String, (headers, payload): (HeaderMap, Bytes)) {
    reply.push_str(" ok");
    push_bytes(reply, &payload);
    for (name, value) in headers.iter() {
        push_bytes(reply, name.as_bytes());
        push_bytes(reply, value);
    }
}
