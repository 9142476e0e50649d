package exercise

import (
	"fmt"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
)

// SecretNames lists the Secrets that a Cluster's TLS settings fetch by SDS. They
// are inside an Any, which has to be unpacked. A check uses its own copy of this file.
func SecretNames(cluster *clusterv3.Cluster) ([]string, error) {
	packed, upstream := cluster.GetTransportSocket().GetTypedConfig(), &tlsv3.UpstreamTlsContext{}
	if !packed.MessageIs(upstream) {
		return nil, nil
	}
	if err := packed.UnmarshalTo(upstream); err != nil {
		return nil, fmt.Errorf("unpack the TLS settings of cluster %q: %w", cluster.GetName(), err)
	}
	common := upstream.GetCommonTlsContext()
	var names []string
	for _, secret := range append(common.GetTlsCertificateSdsSecretConfigs(),
		common.GetValidationContextSdsSecretConfig(),
		common.GetCombinedValidationContext().GetValidationContextSdsSecretConfig(),
	) {
		// Without an sds_config, the Secret is in the client's own bootstrap.
		if secret.GetSdsConfig() != nil {
			names = append(names, secret.GetName())
		}
	}
	return names, nil
}
