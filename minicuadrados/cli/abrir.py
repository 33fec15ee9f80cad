"""`minicuadrados abrir`: copia el curso a una carpeta de trabajo y lo abre en JupyterLab."""

import argparse
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from minicuadrados.cli.copia import ESTADO, Copia, copiar_curso, mas_reciente
from minicuadrados.cli.opciones import ruta

_INICIO = Path("notebooks/00_inicio.ipynb")


def registrar(ordenes: Any) -> None:
    ayuda = "copia el curso a una carpeta de trabajo y lo abre en JupyterLab"
    orden = ordenes.add_parser("abrir", help=ayuda, description=ayuda)
    orden.add_argument(
        "carpeta",
        metavar="CARPETA",
        nargs="?",
        type=ruta,
        default="mi_curso",
        help="dónde trabajar (si no la indicas, mi_curso); lo que hayas cambiado se conserva",
    )
    orden.add_argument("--solo-copiar", action="store_true", help="no abre JupyterLab")
    jupyter = orden.add_argument_group(
        "opciones de Jupyter",
        "Las demás se le pasan escritas con «=», como --ServerApp.base_url=/a",
    )
    jupyter.add_argument("--port", type=int, metavar="N", help="el puerto")
    jupyter.add_argument(
        "--ip", metavar="IP", help="dónde escucha; por omisión, solo en este equipo"
    )
    jupyter.add_argument("--no-browser", action="store_true", help="no abre el navegador")
    jupyter.add_argument("--allow-root", action="store_true", help="admite ejecutarse como root")
    orden.set_defaults(orden=_abrir, ajenas=[])


def _abrir(opciones: argparse.Namespace) -> None:
    from minicuadrados.datos.curso import carpeta_del_curso

    origen, carpeta = carpeta_del_curso(), opciones.carpeta.resolve()
    copia = copiar_curso(origen, carpeta)
    print(f"Tu curso está en {carpeta}", *_novedades(copia), sep="\n")
    if not opciones.solo_copiar:
        lanzar_jupyterlab(carpeta, mas_reciente(origen, carpeta, _INICIO), _de_jupyter(opciones))


def _novedades(copia: Copia) -> list[str]:
    lineas = [f"Archivos nuevos: {len(copia.nuevos)}; actualizados: {len(copia.actualizados)}."]
    if copia.al_lado:
        lineas.append("No toqué lo que habías cambiado. Su versión nueva está al lado:")
        lineas += [f"  {tuyo}  →  {nuevo.name}" for tuyo, nuevo in copia.al_lado.items()]
    if copia.retirados:
        lineas.append(
            "Estas lecciones vienen ahora en partes (08a, 08b…). Tus copias se conservan:"
        )
        lineas += [f"  {nombre}" for nombre in copia.retirados]
    return lineas


def _de_jupyter(opciones: argparse.Namespace) -> list[str]:
    valores = {"port": opciones.port, "ip": opciones.ip}
    banderas = {"no-browser": opciones.no_browser, "allow-root": opciones.allow_root}
    return [
        *(f"--{nombre}={valor}" for nombre, valor in valores.items() if valor is not None),
        *(f"--{nombre}" for nombre, puesta in banderas.items() if puesta),
        *opciones.ajenas,
    ]


def lanzar_jupyterlab(carpeta: Path, inicio: Path, argumentos: list[str]) -> None:
    """JupyterLab sobre el índice, sin cambiar la configuración personal de Jupyter."""
    print(
        "Abriendo JupyterLab. Si el navegador no aparece, copia en él la dirección de abajo.\n"
        "Deja abierta esta ventana; al terminar, guarda tu trabajo y pulsa aquí Ctrl+C dos veces.",
        flush=True,
    )
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # El núcleo «python3» de este entorno, no otro.
    from jupyterlab.labapp import LabApp
    from traitlets.config import Config

    from minicuadrados.cli.jupyter import configurar

    c = configurar(Config())
    c.MappingKernelManager.transport_encryption = "auto"
    c.ServerApp.log_level = c.LabApp.log_level = "ERROR"
    # Como argumentos pesan más que la configuración personal, que suele fijar otra carpeta.
    propios = {
        "--ServerApp.root_dir": carpeta,
        "--LabApp.default_url": f"/lab/tree/{quote(inicio.as_posix())}",
        "--LabApp.user_settings_dir": carpeta / ESTADO / "ajustes",
        "--LabApp.workspaces_dir": carpeta / ESTADO / "ventanas",
    }
    dados = {argumento.partition("=")[0] for argumento in argumentos}
    faltan = [f"{nombre}={valor}" for nombre, valor in propios.items() if nombre not in dados]
    LabApp.initialize_server([*faltan, *argumentos], config=c).start()
