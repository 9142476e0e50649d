package xdshost

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/cplab/cplab/lab/wire"
)

// publishTimeout is the deadline of the context that a Publish hook is given.
const publishTimeout = time.Minute

// change runs something that changes a cache, and reports what came of it.
func (p *controlPlane) change(run func() (version string, err error)) wire.PublishResult {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.conn.Changed()

	woken := p.tracker.woken()
	version, err := run()
	p.snapshots.audit()
	return wire.PublishResult{Version: version, Error: errorText(err), Woken: p.tracker.woken() - woken, Calls: p.snapshots.takeCalls()}
}

func (p *controlPlane) version(given *string, resources Resources) (string, error) {
	if given != nil {
		p.counter.skip(*given)
		return *given, nil
	}
	version, err := p.hooks.Version(resources)
	if err != nil {
		return "", fmt.Errorf("choose a version: %w", err)
	}
	return version, nil
}

func (p *controlPlane) publish(ctx context.Context, request wire.Publish) (wire.PublishResult, error) {
	resources, err := decode(request.Resources)
	if err != nil {
		return wire.PublishResult{}, err
	}
	return p.change(func() (string, error) {
		version, err := p.version(request.Version, resources)
		if err != nil {
			return "", err
		}
		ctx, stop := context.WithTimeout(ctx, publishTimeout)
		defer stop()
		ctx, cancel := p.tracker.cancelAfter(ctx, request.CancelAfter)
		defer cancel()
		if request.EditPort != 0 {
			defer p.tracker.delayAnswers()()
			defer setPorts(resources, request.EditPort)
		}
		if len(request.TypeVersions) == 0 {
			if err = p.hooks.Publish(ctx, p.snapshots, request.Key, version, resources); err == nil {
				p.noteDropped(request.Key, request.Resources)
			}
			return version, err
		}
		snapshot, err := cache.NewSnapshot(version, resources)
		if err != nil {
			return version, err
		}
		for typeURL, own := range request.TypeVersions {
			snapshot.Resources[cache.GetResponseType(typeURL)].Version = own
		}
		return version, p.snapshots.SetSnapshot(ctx, request.Key, snapshot)
	}), nil
}

func setSnapshot(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}

func (p *controlPlane) update(ctx context.Context, request wire.Update) (wire.PublishResult, error) {
	resources, err := decode(request.Resources)
	if err != nil {
		return wire.PublishResult{}, err
	}
	byName := map[string]types.Resource{}
	for _, r := range resources[resource.EndpointType] {
		byName[cache.GetResourceName(r)] = r
	}
	return p.change(func() (string, error) {
		p.tracker.collect(ctx, func() { err = p.linear.UpdateResources(byName, request.Delete) })
		p.updates++
		return strconv.Itoa(p.updates), err
	}), nil
}

func (p *controlPlane) clear(_ context.Context, key string) (wire.None, error) {
	p.snapshots.ClearSnapshot(key)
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

// counter is the default Version hook.
type counter struct{ last int }

func (c *counter) next(Resources) (string, error) {
	c.last++
	return fmt.Sprintf("v%d", c.last), nil
}

// skip counts on from a version that was chosen by hand, since to use it again would leave clients stale.
func (c *counter) skip(version string) {
	if n, err := strconv.Atoi(strings.TrimPrefix(version, "v")); err == nil && strings.HasPrefix(version, "v") {
		c.last = max(c.last, n)
	}
}
