//! Times release 0.7.1 on the samples that `codec_samples` writes, for scripts/bench.
//!
//! Usage: crate-bench SECONDS < SAMPLES. Prints the CPU nanoseconds of one seal and of one open.

use std::error::Error;
use std::hint::black_box;
use std::io::{self, Read};
use std::time::Duration;

use cpu_time::ThreadTime;
use crate_0_7_1::HeaderMap;
use crate_0_7_1::envelope::{open, seal};

struct Sample {
    record: Vec<u8>,
    payload: Vec<u8>,
    headers: HeaderMap,
}

/// Takes a u32, and the bytes that it counts, off the front of `input`.
fn get_sized(input: &mut &[u8]) -> io::Result<Vec<u8>> {
    let mut size = [0; 4];
    input.read_exact(&mut size)?;
    let bytes = input.split_off(..u32::from_be_bytes(size) as usize);
    Ok(bytes.ok_or(io::ErrorKind::UnexpectedEof)?.to_vec())
}

fn get_sample(input: &mut &[u8]) -> Result<Sample, Box<dyn Error>> {
    let record = get_sized(input)?;
    let payload = get_sized(input)?;
    let mut block = &get_sized(input)?[..];
    let mut headers = HeaderMap::new();
    while !block.is_empty() {
        let name = String::from_utf8(get_sized(&mut block)?)?;
        headers.insert(name, get_sized(&mut block)?);
    }
    Ok(Sample {
        record,
        payload,
        headers,
    })
}

/// Whether the crate does the same work as the codec did.
fn agrees(sample: &Sample) -> bool {
    let (headers, payload) = open(&sample.record);
    seal(&sample.headers, &sample.payload, true) == sample.record
        && headers == sample.headers
        && payload == sample.payload
}

/// Visits each header and the payload, as the codec's benchmark does.
fn open_and_read(sample: &Sample) -> usize {
    let (headers, payload) = black_box(open(&sample.record));
    let sizes = headers.iter().map(|(name, value)| name.len() + value.len());
    payload.len() + sizes.sum::<usize>()
}

fn nanoseconds<T>(samples: &[Sample], least: Duration, call: impl Fn(&Sample) -> T) -> f64 {
    let pass = || {
        for sample in samples {
            black_box(call(sample));
        }
        samples.len()
    };
    pass(); // Warms the caches.
    let start = ThreadTime::now();
    let mut calls = 0;
    loop {
        calls += pass();
        let elapsed = start.elapsed();
        if elapsed >= least {
            return elapsed.as_secs_f64() * 1e9 / calls as f64;
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let seconds = std::env::args().nth(1);
    let seconds = seconds.ok_or("usage: crate-bench SECONDS < SAMPLES")?;
    let least = Duration::try_from_secs_f64(seconds.parse()?)?;

    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let mut rest = &input[..];
    let mut samples = vec![get_sample(&mut rest)?];
    while !rest.is_empty() {
        samples.push(get_sample(&mut rest)?);
    }
    if let Some(index) = samples.iter().position(|sample| !agrees(sample)) {
        return Err(format!("the crate and the codec disagree on sample {index}").into());
    }

    let sealing = nanoseconds(&samples, least, |s| seal(&s.headers, &s.payload, true));
    let opening = nanoseconds(&samples, least, open_and_read);
    println!("{sealing} {opening}");
    Ok(())
}
