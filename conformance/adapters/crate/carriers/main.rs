//! Drives the carriers of the crate, and of sea-streamer below it, by their public APIs alone.

mod adapter;
mod seek;
mod transfer;

use std::env;
use std::error::Error;

use adapter::{Brokers, SeaStreamer};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: crate-carriers COMMAND
    adapter crate|sea-streamer   answer the carrier operations of the adapter protocol
    publish-file PATH BEACON_INTERVAL eos|no-eos
    publish-pipe
    replay PATH KEY       print what a subscription delivers
    count PATH KEY        replay, and print only how many messages there were
    subscribe KEY COUNT   print `ready`, then that many deliveries from standard input
    seek PATH KEY SHARD sequence|time TARGET...   print the message at each target";

async fn run(arguments: &[&str]) -> Result {
    match *arguments {
        ["publish-file", path, interval, end @ ("eos" | "no-eos")] => {
            transfer::publish_file(path, interval.parse()?, end == "eos").await
        }
        ["publish-pipe"] => transfer::publish_pipe().await,
        ["replay", path, key] => transfer::replay(path, key, transfer::print).await,
        ["count", path, key] => transfer::count(path, key).await,
        ["subscribe", key, count] => transfer::subscribe(key, count.parse()?).await,
        ["seek", path, key, shard, by, ref targets @ ..] => {
            seek::print_each(path, key, shard.parse()?, by, targets).await
        }
        _ => {
            eprintln!("{USAGE}");
            Err("bad usage".into())
        }
    }
}

fn main() -> Result {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match *arguments {
        ["adapter", "crate", ref role @ ..] => adapter::run::<Brokers>(role),
        ["adapter", "sea-streamer", ref role @ ..] => adapter::run::<SeaStreamer>(role),
        _ => tokio::runtime::Runtime::new()?.block_on(run(&arguments)),
    }
}
