package embedded

import (
	"errors"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
)

// coreEvents is where an Event is stored, whichever of the two groups it is written through.
var coreEvents = corev1.SchemeGroupVersion.WithResource("events")

func addEventConversions(scheme *runtime.Scheme) error {
	return errors.Join(
		addConversion(scheme, toCoreEvent),
		addConversion(scheme, fromCoreEvent),
		addConversion(scheme, func(in *corev1.EventList) eventsv1.EventList {
			out := eventsv1.EventList{ListMeta: in.ListMeta, Items: make([]eventsv1.Event, len(in.Items))}
			for i := range in.Items {
				out.Items[i] = fromCoreEvent(&in.Items[i])
			}
			return out
		}),
	)
}

func addConversion[From, To any](scheme *runtime.Scheme, convert func(*From) To) error {
	return scheme.AddConversionFunc((*From)(nil), (*To)(nil), func(from, to any, _ conversion.Scope) error {
		*to.(*To) = convert(from.(*From))
		return nil
	})
}

func toCoreEvent(e *eventsv1.Event) corev1.Event {
	return corev1.Event{
		ObjectMeta: e.ObjectMeta, InvolvedObject: e.Regarding, Related: e.Related, Type: e.Type, Reason: e.Reason, Action: e.Action, Message: e.Note,
		EventTime: e.EventTime, Series: (*corev1.EventSeries)(e.Series), ReportingController: e.ReportingController, ReportingInstance: e.ReportingInstance,
		Source: e.DeprecatedSource, FirstTimestamp: e.DeprecatedFirstTimestamp, LastTimestamp: e.DeprecatedLastTimestamp, Count: e.DeprecatedCount,
	}
}

func fromCoreEvent(e *corev1.Event) eventsv1.Event {
	return eventsv1.Event{
		ObjectMeta: e.ObjectMeta, Regarding: e.InvolvedObject, Related: e.Related, Type: e.Type, Reason: e.Reason, Action: e.Action, Note: e.Message,
		EventTime: e.EventTime, Series: (*eventsv1.EventSeries)(e.Series), ReportingController: e.ReportingController, ReportingInstance: e.ReportingInstance,
		DeprecatedSource: e.Source, DeprecatedFirstTimestamp: e.FirstTimestamp, DeprecatedLastTimestamp: e.LastTimestamp, DeprecatedCount: e.Count,
	}
}
