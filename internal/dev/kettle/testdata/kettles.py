"""A kopf operator for Kettles, which knows nothing of cplab."""
import kopf


@kopf.on.create("field.test", "v1", "kettles")
@kopf.on.update("field.test", "v1", "kettles")
def fill(spec, patch, **_):
    patch.status["filled"] = spec["litres"]


@kopf.on.delete("field.test", "v1", "kettles")
def empty(logger, **_):
    logger.info("emptied")
