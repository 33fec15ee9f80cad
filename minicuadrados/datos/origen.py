"""Lo que se supuso u omitió al leer: viaja como datos hasta el informe, y aquí se redacta."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

from minicuadrados.ajuste.rotulos import Adjunto
from minicuadrados.errores import ErrorDeDatos

Remedio = tuple[str, Any, str]  # una opción, su valor y cuándo conviene
_FRASES = {
    "hoja": "Se leyó la hoja «{hoja}»; el libro tiene {hojas}.",
    "horizontal": "La tabla es horizontal: cada fila se leyó como una columna.",
    "nombres": "La fila {fila} («{texto}») se tomó como nombres.",
    "sin_nombres": "No se encontraron los nombres de las columnas; la fila {fila} es de datos.",
    "nombres_sueltos": "«{texto}» no trae un nombre por columna: no se usó.",
    "anios": "La fila {fila} puede ser de datos o dar nombre a las columnas con años.",
    "series": "Se unieron {cuantas} series de filas que el archivo separa.",
    "resumen": "Filas que resumen a las demás y quedan fuera: {filas}.",
    "dudosa": "No se sabe si la fila {filas} es una medición: {motivo}.",
    "fuera": "Filas con números que no son parte de la tabla: {filas}.",
    "margen": "Las celdas de {rango} están al margen de la tabla y quedan fuera.",
    "otra_tabla": "Se leyó {leido}; hay otra tabla en {rango}.",
    "omitidas": "Filas omitidas a petición: {filas}.",
    "faltante": "En «{columna}» se tomó «{marca}» como dato faltante (celdas: {cuantas}).",
    "simbolo": "En «{columna}», se quitó «{simbolo}» sin cambiar la escala.",
    "supuesto": "En «{columna}», «{texto}» se leyó como {valor}.",
    "horas": "En «{columna}», «{texto}» se leyó como {lectura}.",
    "orden": "En «{columna}», las fechas se leyeron como {lectura}.",
    "siglo": "En «{columna}», los años de dos cifras se situaron entre 1950 y 2049.",
    "trimestres": "En «{columna}», aaaa/01 a aaaa/04 se leyeron como trimestres.",
    "ambigua": "La columna «{columna}» es ambigua: «{texto}», en {celda}, puede ser {lecturas}.",
    "intrusa": "En la columna «{columna}», {lugar}, «{texto}» no es {esperado}.{otras} "
    "Corrige la celda, déjala vacía o elige otra columna.",
    "incompleta": "Se omitió 1 fila incompleta de {total} ({lugares}); quedan {quedan}.",
    "incompletas": "Se omitieron {cuantas} filas incompletas de {total} ({lugares}); "
    "quedan {quedan}.",
    "tiempo": "«{columna}» se convirtió en {unidad}.",
    "restado": "A «{columna}» se le restó {origen}, para no perder sus últimas cifras.",
    "serial": "«{columna}» trae números como {valor}: en una hoja de cálculo, son días desde 1900.",
    "codigo": "«{columna}» contiene {valor}, que entra en el ajuste.",
    "totales": "Hay filas de «{texto}» en «{columna}», y entran en el ajuste.",
}


def _en_python(opcion: str, valor: Any) -> str:
    escrito = f'"{valor}"' if isinstance(valor, str) else repr(valor)
    return f"pasa {opcion}={escrito} a leer"


@dataclass(frozen=True)
class Aviso:
    """Un supuesto o una omisión, con las opciones que lo cambian.

    >>> print(Aviso("codigo", dict(columna="T", valor=-999), (("faltante", -999, "falta"),)))
    «T» contiene -999, que entra en el ajuste. Si falta, pasa faltante=-999 a leer.
    """

    clase: str
    datos: dict[str, Any] = field(default_factory=dict)
    remedios: tuple[Remedio, ...] = ()

    @property
    def frase(self) -> str:
        """Lo ocurrido, sin consejos."""
        return _FRASES[self.clase].format_map({k: _texto(v) for k, v in self.datos.items()})

    def redactar(self, como: Callable[[str, Any], str] = _en_python) -> str:
        """La frase y sus remedios; `como(opcion, valor)` dice cómo se aplica cada uno."""
        consejos = "; si ".join(f"{si}, {como(o, valor)}" for o, valor, si in self.remedios)
        return f"{self.frase} Si {consejos}." if consejos else self.frase

    def __str__(self) -> str:
        return self.redactar()


def _texto(valor: Any) -> str:
    """Una lista es de nombres o de filas, como (8, "Media | 3"); se muestran las primeras."""
    if not isinstance(valor, list):
        return str(valor)
    cosas = ["{} («{}»)".format(*v) if isinstance(v, tuple) else f"«{v}»" for v in valor[:5]]
    return ", ".join(cosas) + (f" y {len(valor) - 5} más" if len(valor) > 5 else "")


def avisar(clase: str, *remedios: Remedio, **datos: Any) -> Aviso:
    """Un aviso, con sus datos como argumentos."""
    return Aviso(clase, datos, remedios)


class Duda(ErrorDeDatos):
    """El archivo no basta para decidir; `aviso` trae las opciones que lo hacen."""

    def __init__(self, aviso: Aviso) -> None:
        super().__init__(aviso)
        self.aviso = aviso


@dataclass(frozen=True, eq=False)
class Origen(Adjunto):
    """De dónde salió una tabla. Las filas se cuentan desde 1, como en el archivo."""

    archivo: str = ""
    hoja: str = ""
    rango: str = ""
    avisos: tuple[Aviso, ...] = ()
    omitidas: tuple[int, ...] = ()
    filas: Sequence[int] = field(default=(), repr=False)

    def fila(self, indice: Any) -> int | None:
        """La fila del archivo que corresponde a un índice de la tabla leída."""
        es_suyo = isinstance(indice, Integral) and 0 <= int(indice) < len(self.filas)
        return int(self.filas[int(indice)]) if es_suyo else None
