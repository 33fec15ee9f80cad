"""En el navegador no hay pandas: esta tabla hace lo poco que los ejercicios piden de una suya."""

import sys
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from minicuadrados.datos.curso import arreglos
from minicuadrados.errores import ErrorDeDatos


class SerieSencilla(np.ndarray):
    """Un arreglo que admite `.to_numpy()`, como escriben las lecciones."""

    def to_numpy(self, dtype: Any = None) -> np.ndarray:
        return np.array(self, dtype)

    def __array_wrap__(self, arreglo: Any, contexto: Any = None, escalar: Any = False, /) -> Any:
        return arreglo.view(SerieSencilla) if arreglo.ndim else arreglo[()]

    def __repr__(self) -> str:
        return repr(self.to_numpy())


class TablaSencilla:
    """Se le pide una columna, una lista de ellas o las filas que cumplen una condición.

    >>> TablaSencilla({"x": [1, 2, 3], "y": [4, 5, 6]}).query("x > 1")[["y", "x"]].tolist()
    [[5, 2], [6, 3]]
    """

    def __init__(self, columnas: Mapping[str, Any]) -> None:
        self._columnas = {n: np.asarray(c).view(SerieSencilla) for n, c in columnas.items()}
        self.columns = list(columnas)

    def __getitem__(self, clave: Any) -> Any:
        if isinstance(clave, list) and all(isinstance(nombre, str) for nombre in clave):
            matriz = np.column_stack([self[nombre] for nombre in clave])
            if matriz.dtype.kind == "U":  # NumPy habría convertido los números en texto.
                raise ModuleNotFoundError(name="pandas")
            return matriz.view(SerieSencilla)
        if isinstance(clave, np.ndarray | slice):
            return TablaSencilla(
                {nombre: columna[clave] for nombre, columna in self._columnas.items()}
            )
        if clave not in self.columns:
            raise ErrorDeDatos(f"No hay columna «{clave}». Elige entre: {', '.join(self)}.")
        return self._columnas[clave]

    def __iter__(self) -> Iterator[str]:
        return iter(self._columnas)

    def __len__(self) -> int:
        return max(map(len, self._columnas.values()), default=0)

    def __repr__(self) -> str:
        return "\n".join(f"{nombre}: {columna}" for nombre, columna in self._columnas.items())

    def query(self, condicion: str) -> "TablaSencilla":
        return self[eval(condicion, {}, self._columnas)]

    def drop(self, *, columns: str | list[str]) -> Any:
        fuera = [columns] if isinstance(columns, str) else columns
        self[fuera]  # Protesta si alguna no existe.
        return self[[nombre for nombre in self if nombre not in fuera]]

    def to_numpy(self, dtype: Any = None) -> np.ndarray:
        return np.array(self[self.columns], dtype)


class SinPandas:
    """El `mc` de la página: el mismo, pero `cargar` da una tabla sencilla."""

    def cargar(self, nombre: str) -> TablaSencilla:
        return TablaSencilla(arreglos(nombre))

    def __getattr__(self, nombre: str) -> Any:
        return getattr(sys.modules["minicuadrados"], nombre)
