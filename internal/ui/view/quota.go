package view

import (
	"fmt"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// drawQuota sets what the GatewayInstances ask for in all beside what has been
// made of them, and then each ResourceQuota's limits beside their use.
func drawQuota(f frame) []string {
	var wanted, largest, deployments, passedOn int64
	for _, instance := range f.Instances {
		wanted, largest = wanted+instance.Replicas, max(largest, instance.Replicas)
		if instance.Applied.Exists {
			deployments, passedOn = deployments+1, passedOn+instance.Applied.Replicas
		}
	}
	pods := int64(f.Counts["pod"])
	shortfall := ""
	if pods > 0 && pods < passedOn {
		shortfall = draw.Bad(i18n.T("%d MISSING", passedOn-pods))
	}
	remark := ""
	if len(f.Instances) > 0 {
		remark = draw.Dim(i18n.T("the largest asks for %d", largest))
	}
	layers := draw.Table(f.width,
		draw.Heading(i18n.T("KIND"), i18n.T("OBJECTS"), i18n.T("REPLICAS IN ALL"), ""),
		[]string{"GatewayInstance", fmt.Sprint(len(f.Instances)), fmt.Sprint(wanted), remark},
		[]string{"Deployment", fmt.Sprint(deployments), fmt.Sprint(passedOn)},
		[]string{"Pod", fmt.Sprint(pods), fmt.Sprint(pods), shortfall},
	)
	return draw.Stack(layers, f.quotaTable(), f.replicaFailure())
}

func (f frame) quotaTable() []string {
	var rows [][]string
	for _, key := range sortedKeys(f.Objects) {
		quota := f.Objects[key]
		if quota.Kind != "ResourceQuota" {
			continue
		}
		hard, used := fieldsAt(quota.Body, "spec", "hard"), fieldsAt(quota.Body, "status", "used")
		for _, resource := range sortedKeys(hard) {
			limit, use, verdict := hard[resource].GetStringValue(), used[resource].GetStringValue(), ""
			switch use {
			case "":
				verdict = draw.Dim(i18n.T("not counted"))
			case limit:
				verdict = draw.Bad(i18n.T("FULL"))
			}
			rows = append(rows, []string{shortKey(quota.Namespace + "/" + quota.Name), draw.Safe(resource), orDash(limit), orDash(use), verdict})
		}
	}
	if len(rows) == 0 {
		return f.note(i18n.T("There is no ResourceQuota."))
	}
	return draw.Table(f.width, slices.Insert(rows, 0, draw.Heading("ResourceQuota", "", "hard", "used", ""))...)
}

// replicaFailure quotes the first Deployment that cannot create its Pods.
func (f frame) replicaFailure() []string {
	for _, key := range sortedKeys(f.Objects) {
		if message := conditionMessage(f.Objects[key], "ReplicaFailure"); message != "" {
			return append([]string{draw.Safe(key) + "  " + draw.Bad("ReplicaFailure")}, f.aside(message, draw.Plain)...)
		}
	}
	return nil
}

func conditionMessage(object state.Object, conditionType string) string {
	for _, condition := range fieldsAt(object.Body, "status")["conditions"].GetListValue().GetValues() {
		if fields := condition.GetStructValue().GetFields(); fields["type"].GetStringValue() == conditionType {
			return fields["message"].GetStringValue()
		}
	}
	return ""
}

func fieldsAt(object *structpb.Struct, path ...string) map[string]*structpb.Value {
	for _, name := range path {
		object = object.GetFields()[name].GetStructValue()
	}
	return object.GetFields()
}
