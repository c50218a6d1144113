// A Wirecheck adapter. Check it with: wirecheck run -- node adapter.mjs
//
// To connect an operation, replace its TODO with a call to your code, and add its name to
// OPERATIONS. To refuse an input, throw a Reject. Any other exception fails the case.
// Standard output is for replies, so log with console.error.

/* eslint-disable no-unused-vars -- Until every operation is connected. */

import { isUtf8 } from "node:buffer";
import { realpathSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const NAME = "my-javascript-port";
const OPERATIONS = "msg.frame"; // Separated by spaces.

// Bytes arrive as a Buffer, and may be returned as any Uint8Array. A function may be async.
// headers: [name, value] pairs in an array or a Map, with a string name and a bytes value.
// message: { seq, height, from, topic, kind, ref, body }, with seq and height as BigInt.
// messages: an array of { key, sequence, shard, time, payload }, and from lineRead nanoseconds too.
//   time counts from 1970: seconds on a line, milliseconds in a file. The numbers are BigInt, or
//   undefined if they are absent or hidden from you.

/** The implementation refuses this input. */
class Reject extends Error {}

/** For a port that takes strings, which then needs `--allow text-only`. Buffer.from goes back. */
function toText(bytes) {
  if (!isUtf8(bytes)) throw new Reject("not UTF-8");
  return bytes.toString();
}

function rsSeal(pipe, payload, headers) {
  throw new Error("rs.seal is not connected"); // TODO: return the record.
}

function rsOpen(record) {
  throw new Error("rs.open is not connected"); // TODO: return { payload, headers }.
}

function rsDeliver(seq, record) {
  throw new Error("rs.deliver is not connected"); // TODO: return { payload, headers }.
}

function msgFrame(value) {
  return Buffer.concat([Buffer.from(`${value.length}:`), value]); // An example: call your own code.
}

function msgUnframe(bytes) {
  throw new Error("msg.unframe is not connected"); // TODO: return { value, rest }, or reject.
}

function msgEncode(message) {
  throw new Error("msg.encode is not connected"); // TODO: return the bytes.
}

function msgDecode(bytes) {
  throw new Error("msg.decode is not connected"); // TODO: return the message, or reject.
}

function msgValidate(message) {
  throw new Error("msg.validate is not connected"); // TODO: throw new Reject("why") if invalid.
}

function relayEncode(author, session, message) {
  throw new Error("relay.encode is not connected"); // TODO: return the bytes.
}

function relayDecode(bytes) {
  throw new Error("relay.decode is not connected"); // TODO: { author, session, message } or reject.
}

function lineRead(bytes) {
  throw new Error("line.read is not connected"); // TODO: return the messages.
}

function lineWrite(messages) {
  throw new Error("line.write is not connected"); // TODO: the bytes, without refused messages.
}

function fileRead(bytes) {
  throw new Error("file.read is not connected"); // TODO: { state: "whole" or "damaged", messages }.
}

function fileWrite(interval, ended, messages) {
  throw new Error("file.write is not connected"); // TODO: the bytes, without refused messages.
}

// The rest speaks the protocol, and needs no change.

function fromHex(token) {
  const bytes = Buffer.from(token, "hex");
  if (token !== "-" && bytes.length * 2 !== token.length)
    throw new Error("an argument is not hex");
  return bytes;
}

function toHex(bytes) {
  return Buffer.from(bytes).toString("hex") || "-";
}

function parseHeaders(tokens) {
  const headers = [];
  for (let i = 0; i < tokens.length; i += 2) {
    headers.push([fromHex(tokens[i]).toString(), fromHex(tokens[i + 1])]);
  }
  return headers;
}

function parseMessage([seq, height, ...fields]) {
  const [from, topic, kind, ref, body] = fields.map(fromHex);
  return {
    seq: BigInt(seq),
    height: BigInt(height),
    from,
    topic,
    kind,
    ref,
    body,
  };
}

function messageFields({ seq, height, from, topic, kind, ref, body }) {
  return [seq, height, ...[from, topic, kind, ref, body].map(toHex)];
}

function openedFields({ payload, headers }) {
  return [payload, ...[...headers].flat()].map(toHex);
}

function parseCarried(tokens, width) {
  const messages = [];
  for (let i = 0; i < tokens.length; i += width) {
    const [key, ...rest] = tokens.slice(i, i + width);
    const payload = fromHex(rest.pop());
    const [time, shard, sequence] = rest
      .reverse()
      .map((n) => (n === "-" ? undefined : BigInt(n)));
    messages.push({ key: fromHex(key), sequence, shard, time, payload });
  }
  return messages;
}

function carriedFields(messages, line) {
  return messages.flatMap(
    ({ key, sequence, shard, time, nanoseconds, payload }) => {
      const numbers = [sequence, shard, time, ...(line ? [nanoseconds] : [])];
      return [toHex(key), ...numbers.map((n) => n ?? "-"), toHex(payload)];
    },
  );
}

async function perform(operation, args) {
  switch (operation) {
    case "hello":
      if (args[0] !== "1") throw new Reject("this adapter speaks version 1");
      return [NAME, OPERATIONS, "large-requests"];
    case "rs.seal":
      return [
        toHex(
          await rsSeal(
            args[0] === "pipe",
            fromHex(args[1]),
            parseHeaders(args.slice(2)),
          ),
        ),
      ];
    case "rs.open":
      return openedFields(await rsOpen(fromHex(args[0])));
    case "rs.deliver":
      return openedFields(await rsDeliver(BigInt(args[0]), fromHex(args[1])));
    case "msg.frame":
      return [toHex(await msgFrame(fromHex(args[0])))];
    case "msg.unframe": {
      const { value, rest } = await msgUnframe(fromHex(args[0]));
      return [toHex(value), toHex(rest)];
    }
    case "msg.encode":
      return [toHex(await msgEncode(parseMessage(args)))];
    case "msg.decode":
      return messageFields(await msgDecode(fromHex(args[0])));
    case "msg.validate":
      await msgValidate(parseMessage(["0", "0", ...args]));
      return [];
    case "relay.encode": {
      const message = parseMessage(args.slice(2));
      return [
        toHex(await relayEncode(fromHex(args[0]), fromHex(args[1]), message)),
      ];
    }
    case "relay.decode": {
      const { author, session, message } = await relayDecode(fromHex(args[0]));
      return [toHex(author), toHex(session), ...messageFields(message)];
    }
    case "line.read":
      return carriedFields(await lineRead(fromHex(args[0])), true);
    case "line.write":
      return [toHex(await lineWrite(parseCarried(args, 3)))];
    case "file.read": {
      const { state, messages } = await fileRead(fromHex(args[0]));
      return [state ?? "-", ...carriedFields(messages, false)];
    }
    case "file.write": {
      const messages = parseCarried(args.slice(2), 5);
      return [
        toHex(await fileWrite(Number(args[0]), args[1] === "ended", messages)),
      ];
    }
    default:
      throw new Error(`unknown operation ${operation}`);
  }
}

export async function answer(line) {
  const [id, operation, ...args] = line.split(" ");
  let reply;
  try {
    reply = ["ok", ...(await perform(operation, args))].join(" ");
  } catch (error) {
    reply =
      error instanceof Reject
        ? `reject ${error.message}`
        : `error ${String(error)}`;
  }
  return `${id} ${reply.replaceAll("\n", " ")}`;
}

// Unless a fuzz target has imported this file.
if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  for await (const line of createInterface({
    input: process.stdin,
    crlfDelay: Infinity,
  })) {
    const reply = await answer(line);
    // Waiting for the write flushes the reply before the next case can crash or hang.
    await new Promise((done) => process.stdout.write(`${reply}\n`, done));
  }
}
