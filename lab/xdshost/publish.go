package xdshost

import (
	"context"
	"fmt"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/cplab/cplab/lab/wire"
)

func (p *controlPlane) publish(ctx context.Context, request wire.Publish) (wire.PublishResult, error) {
	resources, err := decode(request.Resources)
	if err != nil {
		return wire.PublishResult{}, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.conn.Changed()

	var result wire.PublishResult
	woken := p.tracker.woken()
	if result.Version, err = p.callHooks(ctx, request, resources); err != nil {
		result.Error = err.Error()
	}
	result.Woken = p.tracker.woken() - woken
	return result, nil
}

func (p *controlPlane) callHooks(ctx context.Context, request wire.Publish, resources Resources) (version string, err error) {
	if request.Version != nil {
		version = *request.Version
	} else if version, err = p.hooks.Version(resources); err != nil {
		return "", fmt.Errorf("choose a version: %w", err)
	}
	return version, p.hooks.Publish(ctx, p.cache, request.Key, version, resources)
}

func setSnapshot(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}

func (p *controlPlane) clear(_ context.Context, key string) (wire.None, error) {
	p.cache.ClearSnapshot(key)
	return wire.None{}, nil
}

func decode(encoded []wire.Resource) (Resources, error) {
	resources := Resources{}
	for _, r := range encoded {
		message, err := anypb.UnmarshalNew(&anypb.Any{TypeUrl: r.TypeURL, Value: r.Value}, proto.UnmarshalOptions{})
		if err != nil {
			return nil, fmt.Errorf("%s is not a type that a snapshot can hold: %w", r.TypeURL, err)
		}
		resources[r.TypeURL] = append(resources[r.TypeURL], message)
	}
	return resources, nil
}

func counter() func(Resources) (string, error) {
	published := 0
	return func(Resources) (string, error) {
		published++
		return fmt.Sprintf("v%d", published), nil
	}
}
