"""Lee la lista de clase: los participantes o la hoja de calificación de Moodle, u otra tabla."""

import re
import unicodedata
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from minicuadrados.aula.alumnos import Alumno, Lista
from minicuadrados.aula.archivos import sin_signos
from minicuadrados.aula.azar import clave
from minicuadrados.aula.identificadores import como_se_ven, exigir_acentos
from minicuadrados.aula.moodle import leer_hoja, participante_en
from minicuadrados.datos.celdas import celdas
from minicuadrados.errores import ErrorDeDatos

_MAX_ALUMNOS = 5_000
_FILAS_DE_TITULO = 20
_NUMERO = r"(numero|num|nro|no|n)( de)?"
_DEL_ALUMNO = r"( del?)?( alumn[oa]| estudiante)?"
# Lo que dice un encabezado, ya sin acentos ni signos. Las cinco primeras clases sirven de
# identificador, por este orden.
_ENCABEZADOS = {
    "alumno": r"alumnos?( a)?",
    "numero": rf"id ?number|student (id|number)|{_NUMERO} (id|identificacion|alumno|estudiante)"
    rf"|({_NUMERO} )?(matricula|cuenta|control|boleta|expediente|legajo|carnet?|dni|ni[au]|cedula)",
    "codigo": rf"(id|identificador|identifier|identificacion|codigo|clave){_DEL_ALUMNO}",
    "correo": r"(\w+ ){0,3}(correos?|e ?mail)( \w+){0,2}",
    "usuario": r"(nombre de )?usuario|user ?name",
    "completo": r"nombres? completos?( del usuario)?|full name|nombres? y? ?apellidos?( s)?"
    r"|apellidos? y? ?nombres?|(nombre del? )?(alumn[oa]|estudiante)s?|student( name)?",
    "nombre": r"nombres?( s)?|(first |given )?name",
    "apellidos": r"(\w+ )?apellidos?( \w+)?|last name|surname|family name",
    "grupo": r"grupos?|groups?|seccion",
}
_IDENTIFICAN = list(_ENCABEZADOS)[:5]
_MATRICULA, _CORREO, _NOMBRE_COMPLETO = r"(?=.*\d)[\w-]{3,}", r"\S+@\S+", r"\S+ .*\S"


class _Columna(NamedTuple):
    titulo: str
    clase: str
    celdas: tuple[str, ...]


def leer_lista(ruta: Path) -> Lista:
    """El identificador es el número de ID o, si falta, el correo; nunca un nombre de pila."""
    columnas = _columnas(ruta)
    cuantos = len(columnas[0].celdas) if columnas else 0
    if not 0 < cuantos <= _MAX_ALUMNOS:
        raise ErrorDeDatos(
            f"«{ruta}» tiene {cuantos} alumnos; debe tener de 1 a {_MAX_ALUMNOS}, uno por fila."
        )

    def unir(*clases: str) -> list[str]:
        elegidas = [c.celdas for clase in clases for c in columnas if c.clase == clase]
        return [_limpio(" ".join(columna[i] for columna in elegidas)) for i in range(cuantos)]

    nombres = unir("completo") if any(unir("completo")) else unir("nombre", "apellidos")
    participantes = [participante_en([celda]) for celda in unir("participante")]
    hoja = leer_hoja(ruta) if any(participantes) else []
    utiles = [c for clase in _IDENTIFICAN for c in columnas if c.clase == clase and any(c.celdas)]
    if hoja and not utiles and not any(nombres):
        return Lista([], "ninguna, porque es anónima", hoja)
    utiles = utiles or ([] if hoja else _por_su_aspecto(columnas))
    fuentes = {columna.titulo: como_se_ven(ruta, columna.celdas) for columna in utiles}
    if not fuentes and all(" " in nombre for nombre in nombres):
        fuentes = {"la del nombre completo": nombres}
    alumnos, usadas = [], Counter[str]()
    for i, datos in enumerate(zip(nombres, unir("grupo"), participantes, strict=True)):
        suyos = {titulo: _limpio(ids[i]) for titulo, ids in fuentes.items() if ids[i].strip()}
        if not suyos:
            fila = _limpio(" ".join(columna.celdas[i] for columna in columnas))
            raise ErrorDeDatos(
                f"En «{ruta}», a la fila «{fila[:60]}» le falta el identificador. "
                "Ponlo en una columna titulada «Número de ID» o «Correo», o borra la fila."
            )
        usadas[next(iter(suyos))] += 1
        principal, *alias = suyos.values()
        alumnos.append(Alumno(principal, *datos, alias))
    _exigir_distintos(ruta, alumnos)
    primera, *otras = (titulo for titulo in fuentes if usadas[titulo])
    origen = primera + "".join(f"; a falta de ella, {t} ({usadas[t]})" for t in otras)
    return Lista(alumnos, origen, hoja)


def _columnas(ruta: Path) -> list[_Columna]:
    """El encabezado es la fila que más títulos conocidos tiene; puede no haberlo."""
    filas = celdas(ruta)
    exigir_acentos(ruta)
    candidatas = [_clases(filas, i) for i in range(min(len(filas), _FILAS_DE_TITULO))]
    clases = max(candidatas, key=len, default={})
    titulos = filas[candidatas.index(clases)] if clases else []
    if clases:
        filas = [fila for fila in filas[candidatas.index(clases) :] if fila != titulos]
    if "apellidos" in clases.values() and "nombre" not in clases.values():
        de_pila = {"alumno": "nombre", "completo": "nombre"}  # Junto a los apellidos, lo son.
        con_cifras = {j for j in clases if any(re.search(r"[\d@]", fila[j]) for fila in filas)}
        clases = {j: c if j in con_cifras else de_pila.get(c, c) for j, c in clases.items()}
    return [
        _Columna(
            f"«{titulos[j]}»" if j in clases else f"la número {j + 1}",
            "participante" if participante_en(valores) else clases.get(j, ""),
            valores,
        )
        for j, valores in enumerate(zip(*filas, strict=True))
    ]


def _clases(filas: list[list[str]], i: int) -> dict[int, str]:
    """La clase de cada columna, si la fila i fuera el encabezado."""
    otras = [fila for fila in filas[i : i + _FILAS_DE_TITULO] + filas[:i] if fila != filas[i]]
    clases = {}
    for j, celda in enumerate(filas[i]):
        titulo = sin_signos(celda)
        clase = next((c for c, patron in _ENCABEZADOS.items() if re.fullmatch(patron, titulo)), "")
        # Si se repite no es un encabezado, sino un valor de una columna como «rol».
        if clase and "@" not in celda and all(fila[j] != celda for fila in otras):
            clases[j] = clase
    return {} if set(clases.values()) == {"grupo"} else clases


def _por_su_aspecto(columnas: list[_Columna]) -> list[_Columna]:
    """Sin un encabezado que lo diga: la única columna, o la primera que parece identificar."""
    libres = [c for c in columnas if any(c.celdas) and c.clase in ("", "completo")]
    sin_encabezado = not any(columna.clase for columna in columnas)
    if len(libres) == 1 and sin_encabezado:
        return libres
    orden = tuple(str(i + 1) for i in range(len(columnas[0].celdas)))
    for aspecto in [_MATRICULA, _CORREO, *[_NOMBRE_COMPLETO] * sin_encabezado]:
        for columna in libres:
            if columna.celdas != orden and all(re.fullmatch(aspecto, c) for c in columna.celdas):
                return [columna]
    return []


def _exigir_distintos(ruta: Path, alumnos: list[Alumno]) -> None:
    veces = Counter(clave(alumno.id) for alumno in alumnos)
    for alumno in alumnos:
        if veces[clave(alumno.id)] > 1:
            raise ErrorDeDatos(
                f"En «{ruta}», «{alumno.id}» está repetido. Deja una fila por persona y titula "
                "«alumno» la columna de los identificadores."
            )


def _limpio(texto: str) -> str:
    return unicodedata.normalize("NFC", " ".join(texto.split()))
