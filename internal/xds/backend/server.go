package backend

import (
	"encoding/binary"
	"io"
	"log"
	"net/http"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

// newServer answers gRPC and plain HTTP on one port, since grpc-go speaks the first, and a
// Cluster in Envoy speaks HTTP/1.1 unless it is told otherwise.
func newServer(reply string) *http.Server {
	message, _ := proto.Marshal(wrapperspb.String(strings.ToValidUTF8(reply, "?"))) // valid text always marshals
	// A gRPC frame is a flag for compression, a length, and the message.
	frame := append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(message))), message...)
	server := &http.Server{Protocols: new(http.Protocols), ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	// A write fails only if the client has left.
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		if !strings.HasPrefix(r.Header.Get("Content-Type"), "application/grpc") {
			w.Header().Set("Content-Type", "text/plain; charset=utf-8")
			_, _ = io.WriteString(w, reply+"\n")
			return
		}
		w.Header().Set("Content-Type", "application/grpc")
		w.Header().Set(http.TrailerPrefix+"Grpc-Status", "0")
		_, _ = w.Write(frame)
	})
	return server
}
