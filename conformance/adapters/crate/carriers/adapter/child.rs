//! Performs a `line.*` request in a child process.
//!
//! The libraries use the standard input and output of their process, keep their counters in
//! globals, and can abort. The child reads a line of arguments and prints `ready`; from then on
//! both streams are the library's. A reader prints its messages when its input has ended.

use std::io::{self, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::sync::Barrier;
use std::{env, panic};

use log::{LevelFilter, Log, Metadata, Record};

use super::message::{Message, parse_lines};
use super::{Library, keys};
use crate::Result;

const READY: &[u8] = b"ready\n";
const SIGABRT: i32 = 6;

/// Gives what the child printed after `ready`. It runs in `folder`, where a core dump would go.
pub fn call<L: Library>(
    folder: &str,
    operation: &str,
    arguments: &str,
    input: &[u8],
) -> Result<Vec<u8>> {
    let mut child = Command::new(env::current_exe()?)
        .args(["adapter", L::ARGUMENT, operation])
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut stdin = child.stdin.take().ok_or("no pipe to the child")?;
    let mut stdout = child.stdout.take().ok_or("no pipe from the child")?;
    let mut output = Vec::new();
    let talk = (|| {
        writeln!(stdin, "{arguments}")?;
        // A line that arrives before its subscription is lost.
        stdout.read_exact(&mut [0; READY.len()])?;
        stdin.write_all(input)?;
        drop(stdin);
        stdout.read_to_end(&mut output)
    })();
    // A broken pipe is the effect of the child's death, so that is reported first.
    match child.wait()? {
        status if status.signal() == Some(SIGABRT) => Err("the process aborted".into()),
        status if !status.success() => Err(format!("the process failed: {status}").into()),
        _ => Ok(talk.map(|_| output)?),
    }
}

/// The child's side of `call`.
pub async fn perform<L: Library>(operation: &str) -> Result {
    // The default hook prints a backtrace for each abort, which is slow.
    panic::set_hook(Box::new(|_| {}));
    let mut arguments = String::new();
    io::stdin().read_line(&mut arguments)?;
    let arguments: Vec<&str> = arguments.split_ascii_whitespace().collect();
    match operation {
        "line.read" => read::<L>(&arguments).await,
        "line.write" => {
            io::stdout().write_all(READY)?;
            L::write_lines(&parse_lines(&arguments)?).await
        }
        _ => Err("not an operation on lines".into()),
    }
}

async fn read<L: Library>(keys: &[&str]) -> Result {
    static END: EndOfInput = EndOfInput(Barrier::new(2));
    log::set_logger(&END).map_err(|error| error.to_string())?;
    log::set_max_level(LevelFilter::Debug);

    let unused = keys::unused(|key| keys.contains(&key));
    let feed = || {
        io::stdout().write_all(READY)?;
        END.0.wait();
        Ok(())
    };
    let messages = L::read_lines(keys, &unused, feed).await?;
    let fields: String = messages.iter().map(Message::spell_as_line).collect();
    Ok(io::stdout().write_all(fields.as_bytes())?)
}

/// The end of input ends no subscription. Its only sign is that sea-streamer's reading thread logs
/// its exit, after it has handed out the last line. A closing line of our own would change the
/// input, which need not end with LF.
struct EndOfInput(Barrier);

impl Log for EndOfInput {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        if record.args().to_string().ends_with("stdin thread exit") {
            self.0.wait();
        }
    }

    fn flush(&self) {}
}
