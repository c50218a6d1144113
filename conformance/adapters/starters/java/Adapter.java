// A Wirecheck adapter. Check it with: wirecheck run -- java -cp YOUR_CLASSES Adapter.java
//
// To connect an operation, replace its TODO with a call to your code, and add its name to
// OPERATIONS. To refuse an input, throw a Reject. Any other Throwable fails the case.
// Standard output is for replies, so log to System.err.

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;

public final class Adapter {
  static final String NAME = "my-java-port";
  static final String OPERATIONS = "msg.frame"; // Separated by spaces.

  record Header(String name, byte[] value) {}

  record Opened(byte[] payload, List<Header> headers) {}

  record Unframed(byte[] value, byte[] rest) {}

  /** Here and in rsDeliver, seq is unsigned: see Long.toUnsignedString. */
  record Message(
      long seq, long height, byte[] from, byte[] topic, byte[] kind, byte[] ref, byte[] body) {}

  record Entry(byte[] author, byte[] session, Message message) {}

  /**
   * A message on a line or in a file. A number that is absent, or hidden from you, is null. The
   * sequence and the shard are unsigned. The time counts from 1970: seconds on a line, milliseconds
   * in a file. Only lineRead gives nanoseconds.
   */
  record Carried(
      byte[] key, Long sequence, Long shard, Long time, Long nanoseconds, byte[] payload) {}

  /** The state is "whole" or "damaged". */
  record FileContents(String state, List<Carried> messages) {}

  /** The implementation refuses this input. */
  static final class Reject extends Exception {
    private static final long serialVersionUID = 1;

    Reject(String reason) {
      super(reason);
    }
  }

  static byte[] rsSeal(boolean pipe, byte[] payload, List<Header> headers) throws Exception {
    throw new UnsupportedOperationException("rs.seal"); // TODO
  }

  static Opened rsOpen(byte[] record) throws Exception {
    throw new UnsupportedOperationException("rs.open"); // TODO
  }

  static Opened rsDeliver(long seq, byte[] record) throws Exception {
    throw new UnsupportedOperationException("rs.deliver"); // TODO
  }

  static byte[] msgFrame(byte[] value) throws Exception {
    byte[] length = (value.length + ":").getBytes(UTF_8); // An example: call your own code instead.
    return ByteBuffer.allocate(length.length + value.length).put(length).put(value).array();
  }

  static Unframed msgUnframe(byte[] bytes) throws Exception {
    throw new UnsupportedOperationException("msg.unframe"); // TODO: return, or throw a Reject.
  }

  static byte[] msgEncode(Message message) throws Exception {
    throw new UnsupportedOperationException("msg.encode"); // TODO
  }

  static Message msgDecode(byte[] bytes) throws Exception {
    throw new UnsupportedOperationException("msg.decode"); // TODO: return, or throw a Reject.
  }

  static void msgValidate(Message message) throws Exception {
    throw new UnsupportedOperationException("msg.validate"); // TODO: throw a Reject if invalid.
  }

  static byte[] relayEncode(Entry entry) throws Exception {
    throw new UnsupportedOperationException("relay.encode"); // TODO
  }

  static Entry relayDecode(byte[] bytes) throws Exception {
    throw new UnsupportedOperationException("relay.decode"); // TODO: return, or throw a Reject.
  }

  static List<Carried> lineRead(byte[] bytes) throws Exception {
    throw new UnsupportedOperationException("line.read"); // TODO
  }

  static byte[] lineWrite(List<Carried> messages) throws Exception {
    throw new UnsupportedOperationException("line.write"); // TODO: leave out refused messages.
  }

  static FileContents fileRead(byte[] bytes) throws Exception {
    throw new UnsupportedOperationException("file.read"); // TODO
  }

  static byte[] fileWrite(long interval, boolean ended, List<Carried> messages) throws Exception {
    throw new UnsupportedOperationException("file.write"); // TODO: leave out refused messages.
  }

  // The rest speaks the protocol, and needs no change.

  static byte[] bytes(Iterator<String> args) {
    String token = args.next();
    return HexFormat.of().parseHex(token.equals("-") ? "" : token);
  }

  static long seq(Iterator<String> args) {
    return Long.parseUnsignedLong(args.next());
  }

  static List<Header> headers(Iterator<String> args) {
    var headers = new ArrayList<Header>();
    while (args.hasNext()) {
      headers.add(new Header(new String(bytes(args), UTF_8), bytes(args)));
    }
    return headers;
  }

  static Message message(Iterator<String> args) {
    return message(seq(args), Long.parseLong(args.next()), args);
  }

  static Message message(long seq, long height, Iterator<String> args) {
    return new Message(
        seq, height, bytes(args), bytes(args), bytes(args), bytes(args), bytes(args));
  }

  static Long number(Iterator<String> args) {
    String token = args.next();
    return token.equals("-") ? null : Long.parseUnsignedLong(token);
  }

  static List<Carried> carried(Iterator<String> args, boolean line) {
    var messages = new ArrayList<Carried>();
    while (args.hasNext()) {
      byte[] key = bytes(args);
      Long sequence = line ? null : number(args);
      Long shard = line ? null : number(args);
      messages.add(new Carried(key, sequence, shard, number(args), null, bytes(args)));
    }
    return messages;
  }

  // Each of these gives reply fields, with a space before each field.

  static String fields(byte[]... values) {
    var fields = new StringBuilder();
    for (byte[] value : values) {
      fields.append(' ').append(value.length == 0 ? "-" : HexFormat.of().formatHex(value));
    }
    return fields.toString();
  }

  static String fields(Opened opened) {
    var fields = new StringBuilder(fields(opened.payload));
    for (Header header : opened.headers) {
      fields.append(fields(header.name.getBytes(UTF_8), header.value));
    }
    return fields.toString();
  }

  static String fields(Unframed unframed) {
    return fields(unframed.value, unframed.rest);
  }

  static String fields(Message m) {
    String numbers = " " + Long.toUnsignedString(m.seq) + " " + m.height;
    return numbers + fields(m.from, m.topic, m.kind, m.ref, m.body);
  }

  static String fields(Entry entry) {
    return fields(entry.author, entry.session) + fields(entry.message);
  }

  static String field(Long number, boolean signed) {
    return number == null ? " -" : " " + (signed ? number : Long.toUnsignedString(number));
  }

  static String fields(List<Carried> messages, boolean line) {
    var fields = new StringBuilder();
    for (Carried m : messages) {
      fields.append(fields(m.key)).append(field(m.sequence, false)).append(field(m.shard, false));
      fields.append(field(m.time, true)).append(line ? field(m.nanoseconds, true) : "");
      fields.append(fields(m.payload));
    }
    return fields.toString();
  }

  static String fields(FileContents file) {
    return " " + file.state + fields(file.messages, false);
  }

  static String perform(String operation, Iterator<String> args) throws Exception {
    return switch (operation) {
      case "hello" -> {
        if (!args.next().equals("1")) {
          throw new Reject("this adapter speaks version 1");
        }
        yield " " + NAME + " " + OPERATIONS + " large-requests";
      }
      case "rs.seal" -> fields(rsSeal(args.next().equals("pipe"), bytes(args), headers(args)));
      case "rs.open" -> fields(rsOpen(bytes(args)));
      case "rs.deliver" -> fields(rsDeliver(seq(args), bytes(args)));
      case "msg.frame" -> fields(msgFrame(bytes(args)));
      case "msg.unframe" -> fields(msgUnframe(bytes(args)));
      case "msg.encode" -> fields(msgEncode(message(args)));
      case "msg.decode" -> fields(msgDecode(bytes(args)));
      case "msg.validate" -> {
        msgValidate(message(0, 0, args));
        yield "";
      }
      case "relay.encode" ->
          fields(relayEncode(new Entry(bytes(args), bytes(args), message(args))));
      case "relay.decode" -> fields(relayDecode(bytes(args)));
      case "line.read" -> fields(lineRead(bytes(args)), true);
      case "line.write" -> fields(lineWrite(carried(args, true)));
      case "file.read" -> fields(fileRead(bytes(args)));
      case "file.write" ->
          fields(fileWrite(number(args), args.next().equals("ended"), carried(args, false)));
      default -> throw new IllegalArgumentException("unknown operation " + operation);
    };
  }

  static String answer(String line) {
    Iterator<String> tokens = List.of(line.split(" ", -1)).iterator();
    String id = tokens.next();
    String reply;
    try {
      reply = "ok" + perform(tokens.next(), tokens);
    } catch (Reject reason) {
      reply = "reject " + reason.getMessage();
    } catch (Throwable error) { // OutOfMemoryError and StackOverflowError too.
      reply = "error " + error;
    }
    return id + " " + reply.replace('\n', ' ');
  }

  public static void main(String[] unused) throws IOException {
    var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      System.out.println(answer(line));
      System.out.flush();
    }
  }
}
