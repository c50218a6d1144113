//! The adapter protocol (docs/spec/protocol.md) around a library's carriers.

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::{fs, str};

use tokio::runtime::Runtime;

use super::folder::Folder;
use super::message::{FileRequest, Message, parse_bytes, parse_lines, spell_bytes};
use super::{Library, child, keys};
use crate::Result;

const OPERATIONS: &str = "line.read line.write file.read file.write";
const INEXPRESSIBLE: &str = "reject the API cannot express this";

/// The first panic of a request. One in a library's own task would otherwise pass for the end of a
/// subscription.
static PANIC: Mutex<Option<String>> = Mutex::new(None);

/// Answers the requests on standard input until it ends.
pub fn serve<L: Library>(runtime: &Runtime) -> Result {
    panic::set_hook(Box::new(|panic| {
        if let Ok(mut first) = PANIC.lock() {
            first.get_or_insert_with(|| panic.payload_as_str().unwrap_or_default().to_owned());
        }
    }));
    for request in io::stdin().lines() {
        let request = request?;
        let mut tokens = request.split_ascii_whitespace();
        let id = tokens.next().unwrap_or_default();
        let tokens: Vec<&str> = tokens.collect();
        let attempt = || runtime.block_on(perform::<L>(&tokens));
        let outcome = panic::catch_unwind(AssertUnwindSafe(attempt));
        let reply = match (outcome, PANIC.lock()?.take()) {
            (Ok(Ok(reply)), None) => reply,
            (Ok(Err(error)), None) => format!("error {error}"),
            (_, panic) => format!("error panic: {}", panic.unwrap_or_default()),
        };
        writeln!(io::stdout(), "{id} {}", reply.replace('\n', " "))?;
    }
    Ok(())
}

async fn perform<L: Library>(tokens: &[&str]) -> Result<String> {
    let folder = &Folder::create()?;
    match tokens {
        ["hello", "1"] => Ok(format!("ok {} {OPERATIONS}", L::NAME)),
        ["hello", ..] => Ok("reject".into()),
        ["line.read", bytes] => read_lines::<L>(folder, &parse_bytes(bytes)?),
        ["line.write", messages @ ..] => write_lines::<L>(folder, messages),
        ["file.read", bytes] => read_file::<L>(&folder.stream_file(), &parse_bytes(bytes)?).await,
        ["file.write", interval, end, messages @ ..] => {
            let request = FileRequest::parse(interval, end, messages)?;
            write_file::<L>(&folder.stream_file(), &request).await
        }
        _ => Err("unknown operation or wrong arguments".into()),
    }
}

fn read_lines<L: Library>(folder: &Folder, input: &[u8]) -> Result<String> {
    let keys = Vec::from_iter(keys::in_lines(input)).join(" ");
    let fields = child::call::<L>(folder.path(), "line.read", &keys, input)?;
    Ok(format!("ok{}", str::from_utf8(&fields)?))
}

fn write_lines<L: Library>(folder: &Folder, tokens: &[&str]) -> Result<String> {
    if parse_lines(tokens)?.iter().any(|m| m.time.is_some()) {
        return Ok(INEXPRESSIBLE.into());
    }
    let lines = child::call::<L>(folder.path(), "line.write", &tokens.join(" "), b"")?;
    Ok(format!("ok {}", spell_bytes(&lines)))
}

async fn read_file<L: Library>(path: &str, bytes: &[u8]) -> Result<String> {
    fs::write(path, bytes)?;
    let reading = L::read_file(path).await?;
    let state = if reading.damaged { "damaged" } else { "whole" };
    let messages = reading.messages.iter();
    let fields: String = messages.map(Message::spell_as_record).collect();
    Ok(format!("ok {state}{fields}"))
}

async fn write_file<L: Library>(path: &str, request: &FileRequest) -> Result<String> {
    if !L::can_write(request) {
        return Ok(INEXPRESSIBLE.into());
    }
    L::write_file(path, request).await?;
    Ok(format!("ok {}", spell_bytes(&fs::read(path)?)))
}
