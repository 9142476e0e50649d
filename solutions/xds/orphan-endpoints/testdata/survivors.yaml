"dropped: snapshot.yaml .resources[4].endpoints[0].locality.zone": the locality is still there, and no client needs it to name a zone
"dropped: snapshot.yaml .resources[5].endpoints[0].locality.zone": the locality is still there, and no client needs it to name a zone
