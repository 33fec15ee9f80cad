"""De los archivos entregados a una nota por alumno, o al motivo por el que no la hay."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from minicuadrados.aula.alumnos import Lista
from minicuadrados.aula.archivos import firma
from minicuadrados.aula.arrastre import comprobar_arrastres
from minicuadrados.aula.azar import clave
from minicuadrados.aula.calificacion.cuaderno import Cuaderno
from minicuadrados.aula.calificacion.entregas import Entrega
from minicuadrados.aula.calificacion.lectura import respuestas_de
from minicuadrados.aula.calificacion.puntos import Puntaje, puntuar
from minicuadrados.aula.moodle import participante_en, remitente_de
from minicuadrados.aula.tarea import DEL_CURSO, Generador, Tarea, cargar_fuente
from minicuadrados.errores import ErrorDeDatos

_NO_ES_CUADERNO = "Lo entregado no es un cuaderno (.ipynb)."
_OTROS_DATOS = (
    "Sus datos no son los que le tocan: se generó con otra semilla o con otro identificador."
)
_DESCONOCIDA = "No conozco esa tarea: hay que dar su archivo con --tarea."
_DISPUTADO = "Varias personas entregaron un cuaderno con este identificador."


@dataclass
class Nota:
    """La entrega de un alumno. Sin `archivo`, no entregó; con `motivo`, no se pudo calificar.

    El alumno lee el `motivo`; los `reparos` son solo para el docente.
    """

    tarea: str = ""
    alumno: str = ""
    archivo: str = ""
    firma: str = ""
    participante: str = ""
    momento: float = 0
    titulo: str = ""
    motivo: str = ""
    reparos: list[str] = field(default_factory=list)
    resultados: list[Puntaje] = field(default_factory=list)

    @property
    def llave(self) -> str:
        """Identifica su fila aunque Excel altere el identificador."""
        return "k" + firma(f"{self.tarea}\n{clave(self.alumno)}" if self.alumno else self.archivo)

    @property
    def columnas(self) -> dict[str, Puntaje]:
        """Los resultados, por el título que tienen en la tabla."""
        return {f"p{i}": resultado for i, resultado in enumerate(self.resultados, start=1)}

    @property
    def sin_leer(self) -> bool:
        return any(resultado.estado == "pendiente" for resultado in self.resultados)


class Corrector:
    """Califica las tareas del curso y las `propias`, con los datos que dicta la `semilla`."""

    def __init__(self, propias: Sequence[Generador], semilla: str, lista: Lista) -> None:
        self.generadores = {generador.nombre: generador for generador in propias}
        for generador in propias:
            comprobar_arrastres(generador.para("", semilla).preguntas)
        self.semilla, self.lista = semilla, lista

    def calificar(self, entregas: Sequence[Entrega], tarea: str = "") -> list[Nota]:
        """Una nota por alumno y tarea. Con lista solo vale una `tarea`: esa, o la más entregada."""
        veces = Counter(e.cuaderno.ficha.tarea for e in entregas if e.cuaderno)
        comun = max(veces, key=veces.__getitem__, default=tarea)
        tarea = (tarea or comun) if self.lista.alumnos else ""
        if tarea and veces and tarea not in veces:
            raise ErrorDeDatos(
                f"Las entregas son de la tarea {comun}, y esperaba la {tarea}. "
                "Con una lista, cada tarea va en su propia --salida."
            )
        self.generadores |= {cual: cargar_fuente(cual) for cual in veces if cual in DEL_CURSO}
        sueltas = [nota for entrega in entregas if (nota := self._nota_de(entrega, tarea))]
        causas = {nota.motivo for nota in sueltas} & {_OTROS_DATOS, _DESCONOCIDA}
        if causas and not any(nota.resultados for nota in sueltas):
            raise ErrorDeDatos(
                "Ninguna entrega trae los datos esperados, y no escribí nada. Da la misma "
                "--semilla que al generar la tarea y, si es propia, su archivo con --tarea."
            )
        self._exigir_su_hoja({nota.participante for nota in sueltas} - {""})
        grupos = defaultdict[str, list[Nota]](list)
        for nota in [*(Nota(tarea, alumno.id) for alumno in self.lista.alumnos), *sueltas]:
            grupos[nota.llave].append(nota)
        return [_elegir(grupo) for grupo in grupos.values()]

    def _exigir_su_hoja(self, subieron: set[str]) -> None:
        """Moodle numera a los participantes de otro modo en cada actividad."""
        de_la_hoja = set(map(participante_en, self.lista.hoja))
        if de_la_hoja and subieron and not de_la_hoja & subieron:
            raise ErrorDeDatos(
                "La hoja de calificación es de otra actividad que las entregas, y Moodle no la "
                "aceptaría. Descarga la de esta tarea y dala con --lista."
            )

    def tarea_de(self, cuaderno: Cuaderno) -> Tarea:
        """La que le toca a quien firma el cuaderno."""
        tarea = self.generadores[cuaderno.ficha.tarea].para(cuaderno.ficha.alumno, self.semilla)
        if tarea.sin_registro and not cuaderno.anota:
            return replace(tarea, preguntas={**tarea.preguntas, **tarea.sin_registro})
        return tarea

    def _nota_de(self, entrega: Entrega, tarea: str) -> Nota | None:
        """Ninguna, si el archivo no es de nadie ni pretende ser un cuaderno."""
        archivo, cuaderno = entrega.archivo, entrega.cuaderno
        candidatos = self.lista.quienes_subieron(archivo)
        quien = candidatos[0].id if len(candidatos) == 1 else ""
        nota = Nota(tarea, quien, archivo, entrega.firma, remitente_de(archivo).participante)
        if cuaderno is None:
            nota.motivo = entrega.problema or _NO_ES_CUADERNO
            return nota if quien or entrega.problema else None
        tocayos = len(candidatos) > 1
        nota.motivo = self._atribuir(nota, cuaderno, tocayos) or self._puntuar(nota, cuaderno)
        return nota

    def _atribuir(self, nota: Nota, cuaderno: Cuaderno, tocayos: bool) -> str:
        """Pone la nota a nombre del dueño del cuaderno, o da el motivo por el que no vale."""
        ficha, dueno = cuaderno.ficha, self.lista.por_id(cuaderno.ficha.alumno)
        if self.lista.alumnos and not dueno:
            return f"El identificador «{ficha.alumno}» no está en la lista."
        if dueno and not self.lista.pudo_subirlo(dueno, nota.archivo):
            nota.reparos.append(f"Es el de «{dueno.id}» {dueno.nombre}".strip() + ".")
            return "El cuaderno lleva el identificador de otra persona."
        nota.tarea, nota.alumno = nota.tarea or ficha.tarea, dueno.id if dueno else ficha.alumno
        if nota.tarea != ficha.tarea:
            return f"Es el cuaderno de la tarea {ficha.tarea}, no de la {nota.tarea}."
        if tocayos:
            nota.reparos.append("Hay otra persona con su nombre: no sé cuál de ellas lo subió.")
        if otras := ", ".join(f"«{f.alumno}» (tarea {f.tarea})" for f in cuaderno.otras[:5]):
            nota.reparos.append(f"El cuaderno también figura a nombre de {otras}.")
        return ""

    def _puntuar(self, nota: Nota, cuaderno: Cuaderno) -> str:
        """Pone los resultados, o da el motivo por el que no los hay."""
        if not (generador := self.generadores.get(nota.tarea)):
            return _DESCONOCIDA
        tarea, huella = self.tarea_de(cuaderno), cuaderno.ficha.huella
        # Hasta que se ejecuta, el cuaderno del grupo lleva la huella del identificador vacío.
        if huella != tarea.huella and huella != generador.para("", self.semilla).huella:
            return _OTROS_DATOS
        nota.titulo, nota.momento = tarea.titulo, cuaderno.momento
        nota.resultados = puntuar(tarea.preguntas, respuestas_de(cuaderno, tarea))
        return ""


def _elegir(grupo: list[Nota]) -> Nota:
    """De varios archivos de un alumno cuenta el cuaderno que se respondió al último."""

    def prioridad(nota: Nota) -> tuple[Any, ...]:
        hechas = sum(resultado.estado != "vacia" for resultado in nota.resultados)
        return bool(nota.resultados), nota.momento, hechas, bool(nota.firma), bool(nota.archivo)

    elegida = max(grupo, key=prioridad)
    validas = [nota for nota in grupo if nota.resultados]
    if len({nota.participante for nota in validas} - {""}) > 1:
        archivos = ", ".join(f"«{nota.archivo}»" for nota in validas)
        reparo = f"Son {archivos}. Con la hoja de calificación en --lista sabré de quién es."
        return replace(elegida, participante="", motivo=_DISPUTADO, reparos=[reparo], resultados=[])
    for otra in grupo:
        if otra.motivo != _NO_ES_CUADERNO and otra.archivo and otra.firma != elegida.firma:
            causa = otra.motivo or "El identificador está repetido, y vale el último respondido."
            elegida.reparos.append(f"No cuenta «{otra.archivo}». {causa}")
    return elegida
