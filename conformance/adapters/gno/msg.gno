// Package msg is a port of docs/spec/msg.md, with upstream's API and none of its tolerances.
package msg

import "strconv"

const (
	maxInt64  = 1<<63 - 1
	maxUint64 = 1<<64 - 1
)

// Msg is one agent message. Its strings hold arbitrary bytes.
type Msg struct {
	Seq                          uint64
	Height                       int64
	From, Topic, Kind, Ref, Body string
}

// Frame puts the length of value, and a colon, in front of it.
func Frame(value string) string {
	return strconv.Itoa(len(value)) + ":" + value
}

// Unframe reads one frame from the front of data.
func Unframe(data string) (value, rest string, ok bool) {
	length, digits := readNumber(data, maxInt64)
	if digits == 0 || digits == len(data) || data[digits] != ':' {
		return "", "", false
	}
	start, size := digits+1, int(length)
	if size > len(data)-start {
		return "", "", false
	}
	return data[start : start+size], data[start+size:], true
}

// Encode writes the seven frames, whether or not the message is valid.
func (m Msg) Encode() string {
	return Frame(strconv.FormatUint(m.Seq, 10)) + Frame(strconv.FormatInt(m.Height, 10)) +
		Frame(m.From) + Frame(m.Topic) + Frame(m.Kind) + Frame(m.Ref) + Frame(m.Body)
}

// Decode accepts exactly what Encode can write.
func Decode(data string) (Msg, bool) {
	var fields [7]string
	for i := range fields {
		var ok bool
		if fields[i], data, ok = Unframe(data); !ok {
			return Msg{}, false
		}
	}
	seq, seqOK := parseUnsigned(fields[0], maxUint64)
	height, heightOK := parseSigned(fields[1])
	if data != "" || !seqOK || !heightOK {
		return Msg{}, false
	}
	return Msg{seq, height, fields[2], fields[3], fields[4], fields[5], fields[6]}, true
}

// Validate names the first problem, or gives "" for a valid message.
func (m Msg) Validate() string {
	switch {
	case m.From == "" || len(m.From) > 64:
		return "from must have 1 to 64 bytes"
	case m.Topic == "" || len(m.Topic) > 64:
		return "topic must have 1 to 64 bytes"
	case !inTopicAlphabet(m.Topic):
		return "topic may hold only a-z, 0-9, . and -"
	case len(m.Kind) > 32:
		return "kind must have at most 32 bytes"
	case len(m.Ref) > 256:
		return "ref must have at most 256 bytes"
	case m.Body == "" || len(m.Body) > 2048:
		return "body must have 1 to 2048 bytes"
	}
	return ""
}

func inTopicAlphabet(topic string) bool {
	for _, c := range []byte(topic) {
		if (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '.' && c != '-' {
			return false
		}
	}
	return true
}

// readNumber reads the canonical decimal number at the front of text, and counts its digits.
// The count is 0 if there is no such number, or if it exceeds limit.
func readNumber(text string, limit uint64) (value uint64, digits int) {
	for size := len(text); digits < size; digits++ {
		digit := uint64(text[digits] - '0')
		if digit > 9 {
			break
		}
		if (digits == 1 && value == 0) || value > (limit-digit)/10 {
			return 0, 0
		}
		value = value*10 + digit
	}
	return value, digits
}

func parseUnsigned(text string, limit uint64) (uint64, bool) {
	value, digits := readNumber(text, limit)
	return value, digits > 0 && digits == len(text)
}

func parseSigned(text string) (int64, bool) {
	if text != "" && text[0] == '-' {
		magnitude, ok := parseUnsigned(text[1:], maxInt64+1)
		return int64(-magnitude), ok && magnitude > 0
	}
	value, ok := parseUnsigned(text, maxInt64)
	return int64(value), ok
}
