"""Los alumnos de la lista de clase, y cuál de ellos subió un archivo."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from minicuadrados.aula.archivos import sin_signos
from minicuadrados.aula.azar import clave
from minicuadrados.aula.moodle import remitente_de

_MAX_PALABRAS = 8  # en un nombre
_MIN_IDENTIFICADOR = 4  # caracteres: una carpeta «1» no nombra a nadie
_ANONIMOS = {"participant", "participante"}


@dataclass(frozen=True)
class Alumno:
    """`alias` son sus otros identificadores; `participante`, su número en la hoja de Moodle."""

    id: str
    nombre: str = ""
    grupo: str = ""
    participante: str = ""
    alias: Sequence[str] = ()


@dataclass
class Lista:
    """Sin lista, o con una hoja anónima, no hay `alumnos`. `origen` dice qué columna dio sus
    identificadores; `hoja` son las celdas de la hoja de calificación, si la lista lo es."""

    alumnos: Sequence[Alumno] = ()
    origen: str = ""
    hoja: Sequence[list[str]] = ()

    def __post_init__(self) -> None:
        self._por_id = {clave(otro): a for a in self.alumnos for otro in a.alias}
        self._por_id |= {clave(a.id): a for a in self.alumnos}
        self._por_numero = {a.participante: a for a in self.alumnos if a.participante}
        self._por_nombre = defaultdict[tuple[str, ...], list[Alumno]](list)
        for alumno in self.alumnos:
            nombre = sin_signos(alumno.nombre or alumno.id).split()
            if len(nombre) > 1:  # En cualquier orden: «Ruiz, Ana» es «Ana Ruiz».
                self._por_nombre[tuple(sorted(nombre))].append(alumno)

    def por_id(self, identificador: str) -> Alumno | None:
        return self._por_id.get(clave(identificador))

    def quienes_subieron(self, archivo: str) -> list[Alumno]:
        """Uno; varios, si se llaman igual; o ninguno, si la ruta no nombra a nadie de la lista."""
        nombre, participante = remitente_de(archivo)
        if participante in self._por_numero:
            return [self._por_numero[participante]]
        if participante:
            return self._con_el_nombre(sin_signos(nombre).split())
        partes = PurePosixPath(archivo).parts  # Como en Classroom o Teams.
        for parte in partes:
            dichas = sin_signos(parte).split()
            for largo in range(min(len(dichas), _MAX_PALABRAS), 1, -1):
                for i in range(len(dichas) - largo + 1):
                    if hallados := self._con_el_nombre(dichas[i : i + largo]):
                        return hallados
        textos = (t for parte in partes for t in (parte, re.split(r"\.\w+$|[ _]", parte)[0]))
        por_id = (self.por_id(texto) for texto in textos if len(texto) >= _MIN_IDENTIFICADOR)
        return [alumno for alumno in por_id if alumno][:1]

    def pudo_subirlo(self, alumno: Alumno, archivo: str) -> bool:
        """Falso solo si la ruta nombra a otra persona."""
        if candidatos := self.quienes_subieron(archivo):
            return alumno in candidatos
        # La lista del docente puede traer más o menos apellidos que Moodle.
        dicho = set(sin_signos(remitente_de(archivo).nombre).split()) - _ANONIMOS
        suyo = set(sin_signos(alumno.nombre).split())
        return dicho <= suyo or suyo <= dicho

    def _con_el_nombre(self, nombre: list[str]) -> list[Alumno]:
        parecidos = self._por_nombre.get(tuple(sorted(nombre)), [])
        return [a for a in parecidos if sin_signos(a.nombre).split() == nombre] or parecidos
