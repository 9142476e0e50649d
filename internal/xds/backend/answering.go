package backend

import (
	"fmt"
	"maps"
	"net"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/cplab/cplab/internal/fault"
)

// StartAnswering starts a backend that answers every RPC with reply. It keeps its
// name after stop, so that an endpoint that still leads to it can be recognised.
func (p *Pool) StartAnswering(name, reply string) (address *net.TCPAddr, stop func(), err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, nil, fault.Environment.Wrap(fmt.Errorf("start backend %s: %w", name, err))
	}
	server := grpc.NewServer(grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
		return stream.SendMsg(wrapperspb.String(reply))
	}))
	go func() { _ = server.Serve(listener) }() // returns on stop or Close
	address = listener.Addr().(*net.TCPAddr)
	p.store.Update(func() {
		maps.DeleteFunc(p.addresses, func(_, stopped string) bool { return stopped == address.String() })
		p.addresses[name] = address.String()
		p.servers = append(p.servers, server)
	})
	return address, server.Stop, nil
}
