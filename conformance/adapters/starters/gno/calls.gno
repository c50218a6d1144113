// The calls that adapter.py makes to your package. They fit the API of
// gno.land/p/moul/agents/msg/v0; if yours differs, change the bodies and keep the signatures.
// To refuse an input, return false. A panic fails the case.
package main

// adapter.py replaces this path with the one in your gnomod.toml.
import msg "PACKAGE"

type message struct {
	seq                          uint64
	height                       int64
	from, topic, kind, ref, body string
}

func toMsg(m message) msg.Msg {
	return msg.Msg{
		Seq: m.seq, Height: m.height,
		From: m.from, Topic: m.topic, Kind: m.kind, Ref: m.ref, Body: m.body,
	}
}

func msgFrame(value string) string {
	return msg.Frame(value)
}

func msgUnframe(data string) (value, rest string, ok bool) {
	return msg.Unframe(data)
}

func msgEncode(m message) string {
	return toMsg(m).Encode()
}

func msgDecode(data string) (message, bool) {
	m, ok := msg.Decode(data)
	if !ok {
		return message{}, false
	}
	return message{m.Seq, m.Height, m.From, m.Topic, m.Kind, m.Ref, m.Body}, true
}

func msgValidate(m message) bool {
	return toMsg(m).Validate() == ""
}

// Upstream's relay keeps its codec private, so these two compose it. If yours is public, call it.

func relayEncode(author, session string, m message) string {
	return msgFrame(author) + msgFrame(session) + msgEncode(m)
}

func relayDecode(data string) (author, session string, m message, ok bool) {
	if author, data, ok = msgUnframe(data); !ok {
		return
	}
	if session, data, ok = msgUnframe(data); !ok {
		return
	}
	m, ok = msgDecode(data)
	return
}
