"""Records: plain blocks of memory with named fields, which Python and kernels both use.

A kernel takes a record as one pointer, and finds each field at a fixed offset from it.
"""

from typing import Any, ClassVar, Self, cast, get_args

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Records = NDArray[Any]

_Scalar: Any = np.void  # NumPy lets it have subclasses, but its type hints do not


class Record(_Scalar):  # type: ignore[misc]
    """Declare each field as an `int`, a `bool`, or `Annotated[Ints | Longs, *shape]`."""

    _layout: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        fields: list[Any] = []
        for name, annotation in cls.__annotations__.items():
            kind, *shape = get_args(annotation) or (annotation,)
            element = np.bool_ if kind is bool else np.int32 if kind is Ints else np.int64
            fields.append((name, element, tuple(shape)))
            setattr(cls, name, _field(name))
        cls._layout = np.dtype((cls, np.dtype(fields, align=True)))

    @classmethod
    def zeros(cls, count: int) -> Records:
        return np.zeros(count, cls._layout)

    @classmethod
    def zero(cls) -> Self:
        return cast(Self, cls.zeros(1)[0])


def _field(name: str) -> property:
    return property(lambda self: self[name], lambda self, value: self.__setitem__(name, value))
