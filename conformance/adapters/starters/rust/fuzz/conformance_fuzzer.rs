//! A cargo-fuzz target. `wirecheck oracle` makes a request of each input, and judges the reply.

#![no_main]

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{self, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic};

type Pipes = (ChildStdin, Lines<BufReader<ChildStdout>>);
static ORACLE: LazyLock<Mutex<Pipes>> = LazyLock::new(|| Mutex::new(start_oracle()));

// libFuzzer misses many comparisons, so the oracle reads the port's constants. Cargo lists the
// sources beside the target.
fn constants_options(target: &Path) -> Vec<String> {
    let list = fs::read_to_string(target.with_extension("d")).unwrap_or_default();
    let list = list.replace("\\ ", "\0");
    let sources = list.split_whitespace().filter(|path| path.ends_with(".rs"));
    let option = |path: &str| format!("--constants={}", path.replace('\0', " "));
    sources.map(option).collect()
}

#[allow(clippy::zombie_processes)] // It ends with this process.
fn start_oracle() -> Pipes {
    // OSS-Fuzz has it beside the target.
    let target = env::current_exe().unwrap();
    let beside = Some(target.with_file_name("wirecheck/bin/wirecheck")).filter(|p| p.exists());
    let oracle = Command::new(beside.unwrap_or("wirecheck".into()))
        .arg("oracle")
        .args(constants_options(&target))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("cannot start wirecheck");
    // libFuzzer's hook would abort on a panic, before the oracle could shrink it.
    panic::set_hook(Box::new(|_| {}));
    let replies = BufReader::new(oracle.stdout.unwrap());
    (oracle.stdin.unwrap(), replies.lines())
}

fn exchange(line: String) -> String {
    let (input, output) = &mut *ORACLE.lock().unwrap();
    let sent = input.write_all((line + "\n").as_bytes());
    let reply = sent.ok().and_then(|()| output.next()?.ok());
    reply.unwrap_or("wirecheck oracle has ended".into())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut line = exchange(adapter::to_hex(input).replace('-', ""));
    while line.starts_with(|c: char| c.is_ascii_digit()) {
        line = exchange(adapter::answer(&line));
    }
    if line != "pass" {
        eprintln!("{}", line.replace('\t', "\n"));
        process::abort();
    }
});
