// A Wirecheck adapter. Check it with: wirecheck run -- node --import tsx adapter.mts
//
// To connect an operation, replace its TODO with a call to your code, and add its name to
// OPERATIONS. To refuse an input, throw a Reject. Any other exception fails the case.
// Standard output is for replies, so log with console.error.

/* eslint-disable @typescript-eslint/no-unused-vars -- Until every operation is connected. */

import { isUtf8 } from "node:buffer";
import { realpathSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const NAME = "my-typescript-port";
const OPERATIONS = "msg.frame"; // Separated by spaces.

type Bytes = Uint8Array;
type Headers = [name: string, value: Bytes][];
type Opened = { payload: Bytes; headers: Iterable<Headers[number]> };
type Message = {
  seq: bigint;
  height: bigint;
  from: Bytes;
  topic: Bytes;
  kind: Bytes;
  ref: Bytes;
  body: Bytes;
};
type Entry = { author: Bytes; session: Bytes; message: Message };

/** A message on a line or in a file. Leave out a number that is absent, or hidden from you. */
type Carried = {
  key: Bytes;
  payload: Bytes;
  sequence?: bigint | undefined;
  shard?: bigint | undefined;
  time?: bigint | undefined; // Since 1970: seconds on a line, milliseconds in a file.
  nanoseconds?: bigint | undefined; // Only from lineRead.
};

/** Each operation may be async. */
type Later<T> = T | Promise<T>;

/** The implementation refuses this input. */
class Reject extends Error {}

/** For a port that takes strings, which then needs `--allow text-only`. Buffer.from goes back. */
function toText(bytes: Bytes): string {
  if (!isUtf8(bytes)) throw new Reject("not UTF-8");
  return Buffer.from(bytes).toString();
}

function rsSeal(pipe: boolean, payload: Bytes, headers: Headers): Later<Bytes> {
  throw new Error("rs.seal is not connected"); // TODO: return the record.
}

function rsOpen(record: Bytes): Later<Opened> {
  throw new Error("rs.open is not connected"); // TODO
}

function rsDeliver(seq: bigint, record: Bytes): Later<Opened> {
  throw new Error("rs.deliver is not connected"); // TODO
}

function msgFrame(value: Bytes): Later<Bytes> {
  return Buffer.concat([Buffer.from(`${value.length}:`), value]); // An example: call your own code.
}

function msgUnframe(bytes: Bytes): Later<{ value: Bytes; rest: Bytes }> {
  throw new Error("msg.unframe is not connected"); // TODO: return, or throw a Reject.
}

function msgEncode(message: Message): Later<Bytes> {
  throw new Error("msg.encode is not connected"); // TODO
}

function msgDecode(bytes: Bytes): Later<Message> {
  throw new Error("msg.decode is not connected"); // TODO: return, or throw a Reject.
}

function msgValidate(message: Message): Later<void> {
  throw new Error("msg.validate is not connected"); // TODO: throw a Reject if it is invalid.
}

function relayEncode(entry: Entry): Later<Bytes> {
  throw new Error("relay.encode is not connected"); // TODO
}

function relayDecode(bytes: Bytes): Later<Entry> {
  throw new Error("relay.decode is not connected"); // TODO: return, or throw a Reject.
}

function lineRead(bytes: Bytes): Later<Carried[]> {
  throw new Error("line.read is not connected"); // TODO
}

function lineWrite(messages: Carried[]): Later<Bytes> {
  throw new Error("line.write is not connected"); // TODO: leave out refused messages.
}

function fileRead(
  bytes: Bytes,
): Later<{ state: "whole" | "damaged"; messages: Carried[] }> {
  throw new Error("file.read is not connected"); // TODO
}

function fileWrite(
  interval: number,
  ended: boolean,
  messages: Carried[],
): Later<Bytes> {
  throw new Error("file.write is not connected"); // TODO: leave out refused messages.
}

// The rest speaks the protocol, and needs no change.

/** The words of a request, to be taken in order. */
class Words {
  #words: string[];
  #taken = 0;

  constructor(line: string) {
    this.#words = line.split(" ");
  }

  word(): string {
    const word = this.#words[this.#taken++];
    if (word === undefined) throw new Error("an argument is missing");
    return word;
  }

  bytes(): Buffer {
    return Buffer.from(this.word(), "hex");
  }

  number(): bigint | undefined {
    const word = this.word();
    return word === "-" ? undefined : BigInt(word);
  }

  message(seq = BigInt(this.word()), height = BigInt(this.word())): Message {
    const [from, topic, kind] = [this.bytes(), this.bytes(), this.bytes()];
    return {
      seq,
      height,
      from,
      topic,
      kind,
      ref: this.bytes(),
      body: this.bytes(),
    };
  }

  carried(line: boolean): Carried {
    const key = this.bytes();
    const place = line ? {} : { sequence: this.number(), shard: this.number() };
    return { key, ...place, time: this.number(), payload: this.bytes() };
  }

  rows<T>(row: () => T): T[] {
    const rows = [];
    while (this.#taken < this.#words.length) rows.push(row());
    return rows;
  }
}

/** A string is sent as it is, and bytes as hex. */
type Field = Bytes | bigint | string | undefined;

function spell(field: Field): string {
  return (
    (typeof field === "object"
      ? Buffer.from(field).toString("hex")
      : `${field ?? ""}`) || "-"
  );
}

function messageFields({
  seq,
  height,
  from,
  topic,
  kind,
  ref,
  body,
}: Message): Field[] {
  return [seq, height, from, topic, kind, ref, body];
}

function openedFields({ payload, headers }: Opened): Field[] {
  return [
    payload,
    ...[...headers].flatMap(([name, value]) => [Buffer.from(name), value]),
  ];
}

function carriedFields(messages: Carried[], line: boolean): Field[] {
  return messages.flatMap(
    ({ key, sequence, shard, time, nanoseconds, payload }) => {
      return [
        key,
        sequence,
        shard,
        time,
        ...(line ? [nanoseconds] : []),
        payload,
      ];
    },
  );
}

async function perform(operation: string, args: Words): Promise<Field[]> {
  switch (operation) {
    case "hello":
      if (args.word() !== "1")
        throw new Reject("this adapter speaks version 1");
      return [NAME, OPERATIONS, "large-requests"];
    case "rs.seal": {
      const header = (): Headers[number] => [
        args.bytes().toString(),
        args.bytes(),
      ];
      return [
        await rsSeal(args.word() === "pipe", args.bytes(), args.rows(header)),
      ];
    }
    case "rs.open":
      return openedFields(await rsOpen(args.bytes()));
    case "rs.deliver":
      return openedFields(await rsDeliver(BigInt(args.word()), args.bytes()));
    case "msg.frame":
      return [await msgFrame(args.bytes())];
    case "msg.unframe": {
      const { value, rest } = await msgUnframe(args.bytes());
      return [value, rest];
    }
    case "msg.encode":
      return [await msgEncode(args.message())];
    case "msg.decode":
      return messageFields(await msgDecode(args.bytes()));
    case "msg.validate":
      await msgValidate(args.message(BigInt(0), BigInt(0)));
      return [];
    case "relay.encode": {
      const entry = {
        author: args.bytes(),
        session: args.bytes(),
        message: args.message(),
      };
      return [await relayEncode(entry)];
    }
    case "relay.decode": {
      const { author, session, message } = await relayDecode(args.bytes());
      return [author, session, ...messageFields(message)];
    }
    case "line.read":
      return carriedFields(await lineRead(args.bytes()), true);
    case "line.write":
      return [await lineWrite(args.rows(() => args.carried(true)))];
    case "file.read": {
      const { state, messages } = await fileRead(args.bytes());
      return [state, ...carriedFields(messages, false)];
    }
    case "file.write": {
      const [interval, ended] = [Number(args.word()), args.word() === "ended"];
      const messages = args.rows(() => args.carried(false));
      return [await fileWrite(interval, ended, messages)];
    }
    default:
      throw new Error(`unknown operation ${operation}`);
  }
}

export async function answer(line: string): Promise<string> {
  const words = new Words(line);
  const id = words.word();
  let reply;
  try {
    reply = ["ok", ...(await perform(words.word(), words)).map(spell)].join(
      " ",
    );
  } catch (error) {
    reply =
      error instanceof Reject
        ? `reject ${error.message}`
        : `error ${String(error)}`;
  }
  return `${id} ${reply.replaceAll("\n", " ")}`;
}

// Unless a fuzz target has imported this file.
if (realpathSync(process.argv[1] ?? ".") === fileURLToPath(import.meta.url)) {
  for await (const line of createInterface({
    input: process.stdin,
    crlfDelay: Infinity,
  })) {
    const reply = await answer(line);
    // Waiting for the write flushes the reply before the next case can crash or hang.
    await new Promise((done) => process.stdout.write(`${reply}\n`, done));
  }
}
