"""Un .ipynb entregado, como datos: su código, sus anotaciones y de quién es."""

import sys
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from minicuadrados.aula.registro.anotaciones import Ficha, Registro, registros_de
from minicuadrados.aula.registro.codigo import valores_de
from minicuadrados.errores import ErrorDeDatos

_MAX_CODIGO = 2_000_000  # caracteres; el cuaderno de un grupo lleva los datos de todos


@dataclass(frozen=True)
class Cuaderno:
    """Lo que importa de un .ipynb. `otras` son las fichas ajenas que también aparecen en él."""

    ficha: Ficha
    otras: list[Ficha]
    codigo: list[str]
    prosa: list[str]
    registros: list[Registro]

    @property
    def anota(self) -> bool:
        """Los cuadernos de la versión 0.1.0 no anotaban sus respuestas."""
        return bool(self.registros) or any("aula.registro" in fuente for fuente in self.codigo)

    @cached_property
    def suyos(self) -> list[Registro]:
        """Los registros que se hicieron con los datos de su ficha."""
        quien, huella = self.ficha.quien, self.ficha.huella
        return [r for r in self.registros if r.ficha.huella == huella and r.ficha.quien == quien]

    @property
    def momento(self) -> float:
        """Cuándo se anotó la última respuesta."""
        return max((a.momento for r in self.registros for a in r.anotaciones.values()), default=0)


def cuaderno_de(ipynb: Any) -> Cuaderno:
    """Un cuaderno, a partir de su JSON."""
    codigo, prosa, registros = [], [], list[Registro]()
    for celda in ipynb["cells"]:
        fuente = sys.intern("".join(celda.get("source") or ""))  # Muchas se repiten en el grupo.
        if celda.get("cell_type") == "code":
            codigo.append(fuente)
            registros += registros_de(celda)
        else:
            prosa.append(fuente)
    if sum(map(len, codigo)) > _MAX_CODIGO:
        raise ErrorDeDatos(f"Tiene más de {_MAX_CODIGO} caracteres de código.")
    suya, *demas = _fichas(codigo, registros, ipynb.get("metadata", {}).get("minicuadrados"))
    otras = {ficha.quien: ficha for ficha in demas if ficha.quien != suya.quien}
    return Cuaderno(suya, list(otras.values()), codigo, prosa, registros)


def _fichas(codigo: list[str], registros: list[Registro], copia: Any) -> list[Ficha]:
    """Manda la del código; la de los registros o la `copia` de los metadatos, si se borró."""
    escritas = [Ficha.de_json(v) for fuente in codigo for v in valores_de(fuente, "ficha")]
    anotadas = [registro.ficha for registro in registros]
    fichas = [ficha for ficha in [*escritas, *anotadas, Ficha.de_json(copia)] if ficha]
    if not fichas:
        raise ErrorDeDatos(
            "No es el cuaderno de una tarea: le falta la línea «ficha = …». "
            "Si es mi_tarea.ipynb, hay que entregar el que se abre con su enlace."
        )
    if not fichas[0].alumno:  # Es el cuaderno del grupo, donde cada quien teclea su identificador.
        valores = (v for fuente in codigo for v in valores_de(fuente, "alumno"))
        tecleado = next((v.strip() for v in valores if isinstance(v, str) and v.strip()), "")
        suya = fichas[0]._replace(alumno=tecleado)
        fichas.insert(0, next((f for f in anotadas if f.quien == suya.quien), suya))
    if not any(ficha.alumno for ficha in fichas):
        raise ErrorDeDatos('No dice de quién es: falta el identificador en «alumno = ""».')
    return [ficha for ficha in fichas if ficha.alumno]
