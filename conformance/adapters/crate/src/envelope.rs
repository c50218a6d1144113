//! The crate's private envelope functions, made public.

use bytes::Bytes;
use ruststream_sea_file::SEQUENCE_HEADER;

use crate::HeaderMap;

include!(concat!(env!("OUT_DIR"), "/declare_wire.rs"));

/// Makes the record that a publisher writes to a pipe, or else to a file.
#[inline]
pub fn seal(headers: &HeaderMap, payload: &[u8], pipe: bool) -> Vec<u8> {
    wire::encode(headers, payload, pipe)
}

/// Splits a record into its headers and payload.
#[inline]
pub fn open(record: &[u8]) -> (HeaderMap, Bytes) {
    wire::decode(record)
}

/// Opens a record and sets its sequence number, as a subscription does.
#[inline]
pub fn deliver(sequence: u64, record: &[u8]) -> (HeaderMap, Bytes) {
    let (mut headers, payload) = open(record);
    headers.insert(SEQUENCE_HEADER.to_owned(), sequence.to_string());
    (headers, payload)
}
