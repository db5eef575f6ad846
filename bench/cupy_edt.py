"""Times CuPy's exact distance transform on the masks that `voxphys-bench --save-masks FOLDER` wrote.

Usage: cupy_edt.py FOLDER. It prints one JSON object. CuPy gives one sign a call, and the library both at once, so
`signed_ms` is the time of the two calls that make the same field.
"""

import json
import statistics
import sys
from pathlib import Path
from typing import Any, Callable

WARM_UP = 3
SAMPLES = 15


def median_ms(cupy: Any, work: Callable[[], object]) -> float:
    times: list[float] = []
    for _ in range(WARM_UP + SAMPLES):
        start, end = cupy.cuda.Event(), cupy.cuda.Event()
        start.record()
        work()
        end.record()
        end.synchronize()
        times.append(cupy.cuda.get_elapsed_time(start, end))
    return statistics.median(times[WARM_UP:])


def time_mask(cupy: Any, ndimage: Any, path: Path) -> dict[str, object]:
    shape = [int(side) for side in path.stem.split("_")[1].split("x") if side != "1"]
    solid = cupy.fromfile(path, dtype=cupy.uint8).reshape(shape) != 0
    empty = ~solid

    def transform(mask: Any) -> Any:
        return ndimage.distance_transform_edt(mask, float64_distances=False)

    return {
        "mask": path.name,
        "ms": median_ms(cupy, lambda: transform(empty)),
        "signed_ms": median_ms(cupy, lambda: transform(empty) - transform(solid)),
    }


def main(arguments: list[str]) -> int:
    paths = sorted(Path(arguments[0]).glob("caves_*.raw")) if len(arguments) == 1 else []
    if not paths:
        print("cupy_edt.py: give the folder that voxphys-bench --save-masks wrote to", file=sys.stderr)
        return 1
    try:
        import cupy
        from cupyx.scipy import ndimage
    except ImportError:
        print("cupy_edt.py: CuPy is not installed; see https://cupy.dev", file=sys.stderr)
        return 1
    print(json.dumps({"cupy": cupy.__version__, "cases": [time_mask(cupy, ndimage, path) for path in paths]}))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
