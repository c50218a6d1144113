// A Wirecheck adapter. Check it with: wirecheck run -- go run main.go
//
// To connect an operation, replace its TODO with a call to your code, and add its name to
// operations. To refuse an input, return an error. A panic fails the case.
// Standard output is for replies, so log to standard error.
package main

import (
	"bufio"
	"encoding/hex"
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"
)

const (
	name       = "my-go-port"
	operations = "msg.frame" // Separated by spaces.
)

type header struct {
	name  string
	value []byte
}

type message struct {
	seq                          uint64
	height                       int64
	from, topic, kind, ref, body []byte
}

// A message on a line or in a file. A number that is absent, or hidden from you, is nil.
type carried struct {
	key, payload    []byte
	sequence, shard *uint64
	time            *int64 // Since 1970: seconds on a line, milliseconds in a file.
	nanoseconds     *int64 // Only from lineRead.
}

func rsSeal(pipe bool, payload []byte, headers []header) (record []byte, reject error) {
	panic("rs.seal is not connected") // TODO
}

func rsOpen(record []byte) (payload []byte, headers []header, reject error) {
	panic("rs.open is not connected") // TODO
}

func rsDeliver(seq uint64, record []byte) (payload []byte, headers []header, reject error) {
	panic("rs.deliver is not connected") // TODO
}

func msgFrame(value []byte) (data []byte, reject error) {
	return fmt.Appendf(nil, "%d:%s", len(value), value), nil // An example: call your own code.
}

func msgUnframe(data []byte) (value, rest []byte, reject error) {
	panic("msg.unframe is not connected") // TODO
}

func msgEncode(m message) (data []byte, reject error) {
	panic("msg.encode is not connected") // TODO
}

func msgDecode(data []byte) (m message, reject error) {
	panic("msg.decode is not connected") // TODO
}

func msgValidate(m message) (reject error) {
	panic("msg.validate is not connected") // TODO
}

func relayEncode(author, session []byte, m message) (data []byte, reject error) {
	panic("relay.encode is not connected") // TODO
}

func relayDecode(data []byte) (author, session []byte, m message, reject error) {
	panic("relay.decode is not connected") // TODO
}

func lineRead(data []byte) (messages []carried, reject error) {
	panic("line.read is not connected") // TODO
}

func lineWrite(messages []carried) (data []byte, reject error) {
	panic("line.write is not connected") // TODO: leave out refused messages.
}

func fileRead(data []byte) (state string, messages []carried, reject error) {
	panic("file.read is not connected") // TODO: the state is "whole" or "damaged".
}

func fileWrite(interval uint32, ended bool, messages []carried) (data []byte, reject error) {
	panic("file.write is not connected") // TODO: leave out refused messages.
}

// The rest speaks the protocol, and needs no change.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fromHex(token string) []byte {
	data := must(hex.DecodeString(strings.TrimPrefix(token, "-")))
	return data[:len(data):len(data)] // No spare capacity to hide a slice past the end.
}

func toHex(values ...[]byte) (fields []string) {
	for _, value := range values {
		if len(value) == 0 {
			fields = append(fields, "-")
		} else {
			fields = append(fields, hex.EncodeToString(value))
		}
	}
	return fields
}

func parseHeaders(args []string) (headers []header) {
	for i := 0; i < len(args); i += 2 {
		headers = append(headers, header{string(fromHex(args[i])), fromHex(args[i+1])})
	}
	return headers
}

func parseMessage(args []string) message {
	return message{
		must(strconv.ParseUint(args[0], 10, 64)), must(strconv.ParseInt(args[1], 10, 64)),
		fromHex(args[2]), fromHex(args[3]), fromHex(args[4]), fromHex(args[5]), fromHex(args[6]),
	}
}

func parseNumber[T int64 | uint64](token string) *T {
	if token == "-" {
		return nil
	}
	number := T(must(strconv.ParseUint(token, 10, 64)))
	return &number
}

func parseCarried(args []string, width int) (messages []carried) {
	for ; len(args) > 0; args = args[width:] {
		m := carried{key: fromHex(args[0]), payload: fromHex(args[width-1])}
		m.time = parseNumber[int64](args[width-2])
		if width == 5 {
			m.sequence, m.shard = parseNumber[uint64](args[1]), parseNumber[uint64](args[2])
		}
		messages = append(messages, m)
	}
	return messages
}

func bytesFields(data []byte, reject error) ([]string, error) {
	return toHex(data), reject
}

func messageFields(m message, reject error) ([]string, error) {
	numbers := []string{fmt.Sprint(m.seq), fmt.Sprint(m.height)}
	return append(numbers, toHex(m.from, m.topic, m.kind, m.ref, m.body)...), reject
}

func openedFields(payload []byte, headers []header, reject error) ([]string, error) {
	fields := toHex(payload)
	for _, h := range headers {
		fields = append(fields, toHex([]byte(h.name), h.value)...)
	}
	return fields, reject
}

func numberField[T any](number *T) string {
	if number == nil {
		return "-"
	}
	return fmt.Sprint(*number)
}

func carriedFields(messages []carried, line bool) (fields []string) {
	for _, m := range messages {
		fields = append(fields, toHex(m.key)...)
		fields = append(fields, numberField(m.sequence), numberField(m.shard), numberField(m.time))
		if line {
			fields = append(fields, numberField(m.nanoseconds))
		}
		fields = append(fields, toHex(m.payload)...)
	}
	return fields
}

func perform(operation string, args []string) ([]string, error) {
	switch operation {
	case "hello":
		if args[0] != "1" {
			return nil, errors.New("this adapter speaks version 1")
		}
		return []string{name, operations, "large-requests"}, nil
	case "rs.seal":
		return bytesFields(rsSeal(args[0] == "pipe", fromHex(args[1]), parseHeaders(args[2:])))
	case "rs.open":
		return openedFields(rsOpen(fromHex(args[0])))
	case "rs.deliver":
		return openedFields(rsDeliver(must(strconv.ParseUint(args[0], 10, 64)), fromHex(args[1])))
	case "msg.frame":
		return bytesFields(msgFrame(fromHex(args[0])))
	case "msg.unframe":
		value, rest, reject := msgUnframe(fromHex(args[0]))
		return toHex(value, rest), reject
	case "msg.encode":
		return bytesFields(msgEncode(parseMessage(args)))
	case "msg.decode":
		return messageFields(msgDecode(fromHex(args[0])))
	case "msg.validate":
		return nil, msgValidate(parseMessage(append([]string{"0", "0"}, args...)))
	case "relay.encode":
		return bytesFields(relayEncode(fromHex(args[0]), fromHex(args[1]), parseMessage(args[2:])))
	case "relay.decode":
		author, session, m, reject := relayDecode(fromHex(args[0]))
		fields, reject := messageFields(m, reject)
		return append(toHex(author, session), fields...), reject
	case "line.read":
		messages, reject := lineRead(fromHex(args[0]))
		return carriedFields(messages, true), reject
	case "line.write":
		return bytesFields(lineWrite(parseCarried(args, 3)))
	case "file.read":
		state, messages, reject := fileRead(fromHex(args[0]))
		return append([]string{state}, carriedFields(messages, false)...), reject
	case "file.write":
		interval := uint32(must(strconv.ParseUint(args[0], 10, 32)))
		return bytesFields(fileWrite(interval, args[1] == "ended", parseCarried(args[2:], 5)))
	}
	panic("unknown operation " + operation)
}

func outcome(request []string) (reply string) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = fmt.Sprint("error panic: ", cause)
		}
	}()
	fields, reject := perform(request[0], request[1:])
	if reject != nil {
		return "reject " + reject.Error()
	}
	return strings.Join(append([]string{"ok"}, fields...), " ")
}

func answer(line string) string {
	id, request, _ := strings.Cut(line, " ")
	return id + " " + strings.ReplaceAll(outcome(strings.Fields(request)), "\n", " ")
}

func main() {
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, 65<<20) // A request can be 64 MiB long, and the default limit is 64 KiB.
	for lines.Scan() {
		fmt.Println(answer(lines.Text()))
	}
	if err := lines.Err(); err != nil {
		log.Fatal(err)
	}
}
