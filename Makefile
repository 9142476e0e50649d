# cplab compiles exercises with these same flags, so one build cache serves both.
export CGO_ENABLED := 0
export GOFLAGS := -trimpath -buildvcs=false

WORKSPACE ?= cplab-workspace
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LINKER_FLAGS = -s -w -X github.com/cplab/cplab/internal/cli.release=$(VERSION)

.PHONY: build run test test-kubectl test-kind lint generate race-repeat capture bench

build:
	@echo "Building cplab. The first build takes several minutes; later ones take seconds."
	@go build -v -ldflags='$(LINKER_FLAGS)' -o bin/cplab ./cmd/cplab

run: build
	@test -f "$(WORKSPACE)/cplab.yaml" || bin/cplab init "$(WORKSPACE)" >/dev/null
	@bin/cplab -C "$(WORKSPACE)"

# Tests read the course from disk and build programs, which Go's test cache cannot see.
# Many spend their time waiting, so twice as many run at once as there are cores.
test:
	GOGC=200 go test -count=1 -vet=off -timeout 30m -parallel $$((2 * $$(getconf _NPROCESSORS_ONLN))) ./...

# Every demo to its end, in both languages. make test takes most only to their key step.
.PHONY: test-demos
test-demos:
	go test -count=1 -timeout 45m ./internal/ui/tui -run TestEveryDemo -whole -lesson '$(LESSON)'

# Every known answer to every exercise, or those whose name matches VARIANT. make test takes the starters and references.
.PHONY: test-answers
test-answers:
	go test -count=1 -timeout 45m ./internal/dev/e2e/course -run TestCourse -answers -lesson '$(LESSON)' -variant '$(value VARIANT)'
	$(if $(LESSON)$(value VARIANT),,go test -count=1 ./cmd/cplab -run TestEveryScaffold -scaffolds)

# Each project's story, and its reference through every stage.
.PHONY: test-projects
test-projects:
	go test -count=1 -timeout 30m ./internal/dev/e2e/course -run 'TestCourse$$' -lesson '^project/' -variant '^(story|reference)$$'

# Those of the tests that run kubectl, to try another version of it.
test-kubectl:
	go test -count=1 ./internal/engine/session ./cmd/cplab -run 'TestKubectl|TestScripts/^up$$|TestFreeLabShowsWhatASecondTerminalDoes'

# Creates real kind clusters, so it needs docker and kubectl. CPLAB_NODE_IMAGE names their image.
test-kind:
	go test -count=1 -timeout 45m ./internal/dev/e2e/course -run TestOnKind -v -kind -lesson '$(LESSON)'
	$(if $(LESSON),,go test -count=1 -timeout 20m ./cmd/cplab -run TestOnKind -kind)

# Runs a real kube-apiserver and kube-controller-manager, from CPLAB_KUBE_BIN or PATH.
.PHONY: test-local
test-local:
	go test -count=1 -timeout 15m ./internal/dev/e2e/course -run TestOnLocal -v -local

# Needs a real Envoy, in CPLAB_ENVOY or on PATH.
.PHONY: test-envoy
test-envoy:
	go test -count=1 -timeout 15m ./internal/dev/e2e/xds ./cmd/cplab -run 'Envoy|SomeoneElses' -envoy
	go test -count=1 -timeout 15m ./internal/dev/e2e/course -run 'Envoy' -envoy -lesson '$(LESSON)'
	go test -count=1 ./internal/xds/lint ./internal/engine/instance -run Envoy

lint:
	go build ./...
	go vet ./...
	golangci-lint run ./...
	cd internal/dev/bench/envtest && go vet ./... && golangci-lint run ./...
	cd internal/dev/kettle && go vet ./... && golangci-lint run ./...

generate:
	go generate ./...

# explore must find each planted bug ROUNDS times, and nothing in twice as many runs on right programs.
.PHONY: test-explore
test-explore: build
	cd internal/dev/kettle && go test -count=1 -timeout 0 -v -parallel 3 -run 'TestExplore//$(ONLY)' -cplab '$(CURDIR)/bin/cplab' -rounds $(or $(ROUNDS),1)

# Runs an envtest suite, kubebuilder's scaffold, sample-controller, kopf and go-control-plane's example server in a lab.
# It needs Linux with unshare and ip, python3, and what test-local needs.
.PHONY: test-programs
test-programs: build
	cd internal/dev/kettle && go test -count=1 -timeout 20m -v -run TestPrograms -cplab '$(CURDIR)/bin/cplab'

# The stale-generation race, 50 times in a row, with every core busy.
race-repeat:
	go test -count=1 -timeout 30m ./internal/dev/e2e/course -run TestStaleGenerationRace -rounds 50 -v

# Every story, starter and reference, ROUNDS times with every core busy. No verdict may differ.
# BUSY=false adds no load, for a run beside make mutate or other work that is load enough.
.PHONY: soak
soak:
	go test -count=1 -timeout 0 ./internal/dev/e2e/course -run TestSoak -v -rounds $(or $(ROUNDS),20) -busy=$(or $(BUSY),true) -lesson '$(LESSON)'

# Small wrong answers, made from each reference. The lessons must refuse them.
.PHONY: mutate
mutate:
	go run ./internal/dev/mutate -lesson '$(LESSON)'

CONCURRENT := $(addprefix ./internal/,cluster/apigate dev/e2e/... engine/... lesson/script lesson/workspace model/control \
	lesson/explore model/state runner teaching/marking ui/tui xds/gate) ./cmd/cplab

# The race detector needs a C compiler. Every process logs to one folder, since a child is
# killed before its exit code could tell of a race.
.PHONY: test-race
test-race:
	@logs=$$(mktemp -d) && trap 'rm -rf "$$logs"' EXIT && \
	CGO_ENABLED=1 GOFLAGS='$(GOFLAGS) -race' GORACE="log_path=$$logs/race atexit_sleep_ms=0" \
		go test -count=1 -short -vet=off -p 1 -timeout 60m -run '$(RUN)' $(or $(PACKAGES),$(CONCURRENT)); \
	status=$$?; if cat "$$logs"/race.* 2>/dev/null; then echo "FAIL: the races above were found"; exit 1; fi; exit $$status

# Each chapter's free lab under light traffic for 10 minutes. Neither cplab nor a child may grow.
.PHONY: test-memory
test-memory:
	go test -count=1 -timeout 20m ./internal/dev/e2e/course -run TestMemoryStaysFlat -v -memory 10m

# Rewrites the pictures of each lesson's key step. Read the difference before you commit it.
.PHONY: pictures
pictures:
	go test -count=1 -vet=off -timeout 15m ./internal/ui/tui -run TestEveryDemo -update -lesson '$(LESSON)'

# Rewrites the picture in the README from a real run of the TUI.
capture:
	go test -count=1 ./cmd/cplab -run TestReadmeCapture -update

.PHONY: dist test-dist

# Writes a release into dist/.
dist:
	go run ./internal/dev/dist -version '$(VERSION)' -ldflags '$(LINKER_FLAGS)' $(PLATFORMS)

# Installs cplab in each way that docs/install.md gives, and takes the whole course with no network.
test-dist:
	go test -count=1 -timeout 45m ./internal/dev/dist -run TestInstalled -v -installed

# docs/benchmarks.md says what it needs. ONLY is a regular expression, such as 'start|watch'.
bench: build
	go run ./internal/dev/bench -only '$(ONLY)'
