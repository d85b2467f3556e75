def pytest_configure(config):
    config.addinivalue_line("markers", "teaching: runs the chapters; only with `-m teaching`")


def pytest_collection_modifyitems(config, items):
    if "teaching" not in config.option.markexpr:
        items[:] = [item for item in items if not item.get_closest_marker("teaching")]
