"""`--ejecutar`: corre los cuadernos pendientes, para que anoten sus respuestas."""

import asyncio
import os
import re
import shutil
import site
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory, gettempdir
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from minicuadrados.aula.calificacion.cuaderno import Cuaderno
from minicuadrados.aula.calificacion.entregas import Entrega
from minicuadrados.aula.calificacion.lectura import Leida, respuestas_de
from minicuadrados.aula.calificacion.notas import Corrector, Nota
from minicuadrados.aula.calificacion.puntos import puntuar
from minicuadrados.aula.enunciados import CELDA_FINAL
from minicuadrados.aula.registro.anotaciones import ATRIBUTO, registros_de
from minicuadrados.aula.registro.codigo import valores_de
from minicuadrados.aula.registro.pauta import empacar, pauta_de
from minicuadrados.aula.respuestas import sin_responder
from minicuadrados.aula.tarea import IMPORTACIONES, Tarea
from minicuadrados.errores import ErrorDeDatos

MAX_MEMORIA_MB = 1_000
MIN_DISCO_MB = 100
_ESPERA_AL_ARRANCAR = 120  # segundos
_NUCLEO = "minicuadrados.aula.calificacion.nucleo"
_ORDEN = [sys.executable, "-P", "-m", _NUCLEO, "-f", "{connection_file}"]
# Los núcleos ya ocupan todos los procesadores: más hilos de álgebra solo se estorbarían.
_ENTORNO = {"MPLBACKEND": "agg", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_CARPETAS = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "IPYTHONDIR", "MPLCONFIGDIR")
_CON_ERRORES = "Al ejecutarla no salió bien, pero pudo ser porque falló otra celda."


def ejecutar_pendientes(
    notas: Sequence[Nota], entregas: Sequence[Entrega], corrector: Corrector, limite: int
) -> None:
    """Completa cada nota en cuanto acaba su cuaderno; `limite` son los segundos por celda."""
    cuadernos = {entrega.firma: entrega.cuaderno for entrega in entregas if entrega.cuaderno}
    pendientes = [nota for nota in notas if nota.sin_leer]
    cola, hechas = iter(pendientes), count(1)

    async def trabajar() -> None:
        for nota in cola:
            cuaderno = cuadernos[nota.firma]
            await _completar(nota, cuaderno, corrector.tarea_de(cuaderno), limite)
            avance = f"Ejecutadas: {next(hechas)} de {len(pendientes)}"
            print(avance, end="\r", file=sys.stderr, flush=True)

    async def todos() -> None:
        await asyncio.gather(*(trabajar() for _ in range(min(os.cpu_count() or 1, 4))))

    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as bucle:  # El que pide ZeroMQ.
        bucle.run(todos())
    print(file=sys.stderr)


async def _completar(nota: Nota, cuaderno: Cuaderno, tarea: Tarea, limite: int) -> None:
    """Corre las celdas de arriba abajo. La que falla pudo necesitar algo de más abajo: las que
    fallaron se repiten mientras quede algo pendiente y sean cada vez menos."""
    leidas, ficha = respuestas_de(cuaderno, tarea), cuaderno.ficha._replace(huella=tarea.huella)
    inicio = (
        f"from {_NUCLEO} import encerrar\nfrom minicuadrados.aula.registro import iniciar\n"
        f"{IMPORTACIONES}\n{tarea.codigo}\nencerrar()\n"
        f"iniciar({empacar(pauta_de(tarea, ficha.tarea, ficha.alumno))})"
    )
    fuentes = [inicio, *cuaderno.codigo, CELDA_FINAL]
    *turno, final = range(1, len(fuentes))
    cliente, dudosa = _Cliente(fuentes), False
    async with cliente.con_nucleo():
        while turno and nota.sin_leer and not cliente.caida:
            errores = await cliente.correr([*turno, final], limite)
            dudosa |= bool(cliente.caida) or any(_influye(fuentes, i, tarea) for i in errores)
            registros = [registro for celda in cliente.nb.cells for registro in registros_de(celda)]
            corrido = replace(cuaderno, ficha=ficha, codigo=fuentes, registros=registros)
            ejecutadas = respuestas_de(corrido, tarea)
            for r in nota.resultados:
                if r.estado == "pendiente" or leidas[r.nombre].pendiente:
                    leidas[r.nombre] = _sin_culpar(ejecutadas[r.nombre], cliente.caida, dudosa)
            nota.resultados = puntuar(tarea.preguntas, leidas)
            # La que agotó su tiempo, y acabó interrumpida, volvería a agotarlo.
            fallidas = [i for i, error in errores.items() if error != "KeyboardInterrupt"]
            turno = fallidas if len(fallidas) < len(turno) else []


def _sin_culpar(leida: Leida, caida: str, dudosa: bool) -> Leida:
    """Lo que falla aquí pudo funcionar en el equipo del alumno: sigue pendiente, con su causa."""
    fallos = [parte.texto for parte in leida.valor if parte.clase == "fallo"]
    if fallos or sin_responder(leida.valor):
        causa = next(filter(None, [*fallos, leida.nota, caida, leida.pendiente]), "")
        return Leida(pendiente=f"Al ejecutarla no dio un valor. {causa}".strip())
    return replace(leida, duda=_CON_ERRORES) if dudosa else leida


def _influye(fuentes: Sequence[str], i: int, tarea: Tarea) -> bool:
    """Si esa celda da valor a una respuesta o a algo que nombre otra celda."""
    ajenos = re.findall(r"\w+", "\n".join([*fuentes[:i], *fuentes[i + 1 :]]))
    return any(valores_de(fuentes[i], nombre) for nombre in {*ajenos, *tarea.preguntas})


class _Cliente(NotebookClient):
    """Un cliente de nbclient que vigila la memoria y solo conserva las salidas con anotaciones."""

    def __init__(self, fuentes: Sequence[str]) -> None:
        ipynb = new_notebook(cells=[new_code_cell(fuente) for fuente in fuentes])
        super().__init__(ipynb, allow_errors=True, interrupt_on_timeout=True)
        self._errores: dict[int, str] = {}
        self.caida = ""  # por qué murió el núcleo

    def output(self, outs: list[Any], msg: Any, display_id: Any, cell_index: int) -> Any:
        if msg["msg_type"] == "error":
            self._errores[cell_index] = msg["content"]["ename"]
        if ATRIBUTO in str(msg["content"].get("data", {}).get("text/html", "")):
            return super().output(outs, msg, None, cell_index)
        return None

    @asynccontextmanager
    async def con_nucleo(self) -> AsyncIterator[None]:
        """Arranca un núcleo de este mismo Python en una carpeta temporal, y corre la celda 0."""
        _exigir_disco()
        with TemporaryDirectory(prefix="minicuadrados-", ignore_cleanup_errors=True) as casa:
            gestor: Any = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
            gestor.connection_file = str(Path(casa, "conexion.json"))
            gestor.kernel_spec.argv = _ORDEN
            self.km = gestor
            self.timeout = self.startup_timeout = _ESPERA_AL_ARRANCAR
            propio = dict.fromkeys(_CARPETAS, casa) | {"PYTHONUSERBASE": site.getuserbase()}
            entorno = os.environ | _ENTORNO | propio
            await self.async_start_new_kernel(cwd=casa, env=entorno, stdout=DEVNULL, stderr=DEVNULL)
            proceso = psutil.Process(gestor.provisioner.pid)
            vigia = asyncio.create_task(self._vigilar(proceso))
            try:
                with suppress(RuntimeError, CellTimeoutError):
                    await self.async_start_new_kernel_client()
                    await self.async_execute_cell(self.nb.cells[0], 0)
                if self._errores or not self.nb.cells[0].outputs:
                    raise ErrorDeDatos("No pude arrancar un núcleo de Jupyter. Repite la orden.")
                yield
            finally:
                vigia.cancel()
                _detener(proceso)
                if self.kc:
                    self.kc.stop_channels()
                await gestor.shutdown_kernel(now=True)

    async def correr(self, celdas: Sequence[int], limite: int) -> dict[int, str]:
        """Ejecuta esas celdas, y da el tipo de error de las que fallaron."""
        self.timeout, self._errores = limite, {}
        try:
            for i in celdas:
                await self.async_execute_cell(self.nb.cells[i], i)
        except (CellTimeoutError, DeadKernelError):
            self.caida = self.caida or "El núcleo murió."
        _exigir_disco()
        return self._errores

    async def _vigilar(self, proceso: psutil.Process) -> None:
        while True:
            await asyncio.sleep(0.1)
            with suppress(psutil.Error):
                # De los hijos solo cuenta la propia: comparten con el núcleo casi toda la suya.
                hijos = sum(h.memory_full_info().uss for h in proceso.children(recursive=True))
                if proceso.memory_info().rss + hijos > MAX_MEMORIA_MB * 10**6:
                    self.caida = f"El cuaderno usó más de {MAX_MEMORIA_MB} MB de memoria."
                    _detener(proceso)


def _detener(proceso: psutil.Process) -> None:
    with suppress(psutil.Error):
        for miembro in [*proceso.children(recursive=True), proceso]:
            with suppress(psutil.Error):
                miembro.kill()


def _exigir_disco() -> None:
    if shutil.disk_usage(gettempdir()).free < MIN_DISCO_MB * 10**6:
        raise ErrorDeDatos(
            f"Quedan menos de {MIN_DISCO_MB} MB en el disco de «{gettempdir()}», y los "
            "cuadernos fallarían por eso. Libera espacio y repite la orden."
        )
