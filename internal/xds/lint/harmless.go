package lint

import (
	"net/netip"
	"os"
	"regexp"
	"slices"
	"strings"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/xds/envoyfile"
	"github.com/cplab/cplab/internal/xds/resource"
)

// Even in validate mode, Envoy looks up host names, creates logs and runs scripts. What can be
// turned aside is, and a resource that would still act is not given to it.
var (
	// acts matches the extensions that run code, fetch credentials or keep files once they are loaded.
	acts = regexp.MustCompile(`^envoy\..*\b(lua|wasm|dynamic_modules|aws\w*|tap|file_system\w*|async_files|key_value|sockmap|reverse_tunnel|reverse_connection)\.`)
	// written matches the fields that name a file for Envoy to create.
	written = regexp.MustCompile(`\.(event_log_path|access_log_path|profile_path|perf_tracing_file_path|(FileAccessLog|TlsKeyLog)\.path)$`)
)

// whyWithheld says why Envoy is not given an entry, and which field is the cause. It returns "" if it is.
func whyWithheld(entry *envoyfile.Entry) (at resource.Path, reason string) {
	if !slices.Contains(trialOrder, entry.Type()) {
		return nil, i18n.T("Envoy reads this type only from a control plane")
	}
	if listener, _ := entry.Message.(*listenerv3.Listener); listener.GetApiListener() != nil {
		return resource.Path{"api_listener"}, i18n.T("Envoy ignores a Listener that has this field, filter chains and all; it serves only a gRPC client")
	}
	resource.Walk(entry.Message, func(path resource.Path, inner proto.Message) {
		if reason == "" {
			if reason = obstacle(inner); reason != "" {
				at = slices.Clone(path)
			}
		}
	})
	return at, reason
}

func obstacle(message proto.Message) string {
	switch m := message.(type) {
	case *anypb.Any:
		if _, err := protoregistry.GlobalTypes.FindMessageByURL(m.GetTypeUrl()); m.GetTypeUrl() != "" && err != nil || m.MessageName().Name() == "TypedStruct" {
			return i18n.T("cplab cannot see what this extension would do, so Envoy was not given the resource")
		}
	case *endpointv3.LedsClusterLocalityConfig:
		return i18n.T("Envoy reads this type only from a control plane")
	case *corev3.DataSource:
		if m.GetInlineString() == "[redacted]" || string(m.GetInlineBytes()) == "[redacted]" {
			return i18n.T("this value is redacted, so Envoy was not given the resource")
		}
		if name := m.GetFilename(); name != "" {
			if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
				return i18n.T("there is no file %s on this machine, so Envoy was not given the resource", name)
			}
		}
	}
	if name := string(message.ProtoReflect().Descriptor().FullName()); acts.MatchString(name) {
		return i18n.T("loading %s may run code, call out or write files, so Envoy was not given the resource", name)
	}
	return ""
}

// harmless returns a copy of message that makes Envoy look up no name, call no server and create no file.
func harmless(message proto.Message) proto.Message {
	return resource.Edited(message, func(inner proto.Message) {
		switch m := inner.(type) {
		case *clusterv3.Cluster:
			if m.GetType() == clusterv3.Cluster_STRICT_DNS || m.GetType() == clusterv3.Cluster_LOGICAL_DNS || m.GetClusterType() != nil {
				replaceHostNames(m.GetLoadAssignment())
			}
		case *corev3.ConfigSource:
			// A file would be loaded as it stands, and a Secret over ADS crashes validate mode.
			if m.GetConfigSourceSpecifier() != nil && m.GetApiConfigSource() == nil {
				m.ConfigSourceSpecifier = silentSource().GetConfigSourceSpecifier()
			}
		case *corev3.GrpcService_GoogleGrpc:
			m.ChannelCredentials, m.CallCredentials, m.ChannelCredentialsPlugin, m.CallCredentialsPlugin = nil, nil, nil, nil
			if m.CredentialsFactoryName = ""; m.GetTargetUri() != "" {
				m.TargetUri = "unix:" + os.DevNull
			}
		}
		fields := inner.ProtoReflect()
		for field := range fields.Range {
			switch name := string(field.Name()); {
			case name == "preresolve_hostnames" || name == "flags_path":
				fields.Clear(field)
			case strings.HasSuffix(name, "path") && written.MatchString(string(field.FullName())):
				fields.Set(field, protoreflect.ValueOfString(os.DevNull))
			}
		}
	})
}

func replaceHostNames(assignment *endpointv3.ClusterLoadAssignment) {
	for _, locality := range assignment.GetEndpoints() {
		for _, endpoint := range locality.GetLbEndpoints() {
			socket := endpoint.GetEndpoint().GetAddress().GetSocketAddress()
			if _, err := netip.ParseAddr(socket.GetAddress()); err != nil && socket.GetAddress() != "" {
				socket.Address = "127.0.0.1"
			}
		}
	}
}

// silentSource is a control plane that is never reached, since its Cluster has no endpoints.
func silentSource() *corev3.ConfigSource {
	service := &corev3.GrpcService{TargetSpecifier: &corev3.GrpcService_EnvoyGrpc_{EnvoyGrpc: &corev3.GrpcService_EnvoyGrpc{ClusterName: standIn}}}
	return &corev3.ConfigSource{ResourceApiVersion: corev3.ApiVersion_V3, ConfigSourceSpecifier: &corev3.ConfigSource_ApiConfigSource{ApiConfigSource: &corev3.ApiConfigSource{
		ApiType: corev3.ApiConfigSource_DELTA_GRPC, TransportApiVersion: corev3.ApiVersion_V3, GrpcServices: []*corev3.GrpcService{service},
	}}}
}
