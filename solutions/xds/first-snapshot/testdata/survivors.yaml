"dropped: snapshot.yaml .resources[3].endpoints[0].locality.zone": the locality is still there, and no client needs it to name a zone
