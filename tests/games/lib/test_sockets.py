import inspect
import re

from channels.consumer import AsyncConsumer


def test_channels_sets_up_nothing_in_its_loop_that_ours_leaves_out():
    """`Socket.__call__` stands in for this method, and uses no channel layer."""
    source = inspect.getsource(AsyncConsumer.__call__)
    ours = {"scope", "base_send", "dispatch", "_sync"}
    layer = {"channel_layer", "channel_layer_alias", "channel_name", "channel_receive"}
    assert set(re.findall(r"self\.(\w+)", source)) == ours | layer
    assert list(inspect.signature(AsyncConsumer.__call__).parameters) == [
        "self",
        "scope",
        "receive",
        "send",
    ]
