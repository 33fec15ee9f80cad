"""La edición web en un teléfono lento (390 px, CPU 4 veces más lenta), frente a JupyterLab.

python benchmarks/sitio.py        # construye antes un sitio con las lecciones 1 y 4
python benchmarks/sitio.py web    # mide uno ya construido

El servidor es local y no comprime. Chromium solo frena el hilo de la página: ni el núcleo de
Jupyter ni el hilo de Pyodide corren más despacio.
"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.medir import tabla  # noqa: E402
from minicuadrados.sitio.construir import construir  # noqa: E402
from minicuadrados.sitio.pdf import abrir_navegador  # noqa: E402
from tests.navegador.laboratorio import Laboratorio, servidor  # noqa: E402
from tests.repositorio import RAIZ  # noqa: E402
from tests.sitio.visita import BYTES, ESPERA, TELEFONO, Visita, enviar, servir  # noqa: E402

LECCION, DE_DOS_CONTROLES = "04_polinomial", "01_minimos_cuadrados"
# Del evento de la tecla hasta que termina de pintarse el cuadro que trae la imagen nueva.
CRONOMETRO = """figura => {
    window.pasos = [];
    let tecla;
    figura.addEventListener("keydown", evento => tecla = evento.timeStamp);
    const pintado = () => requestAnimationFrame(() => {
        const {port1, port2} = new MessageChannel();
        port1.onmessage = () => pasos.push(performance.now() - tecla);
        port2.postMessage(0);
    });
    new MutationObserver(pintado).observe(figura.querySelector("picture"), {childList: true});
}"""


def frenar(pagina):
    pagina.context.new_cdp_session(pagina).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return pagina


def en_el_sitio(navegador, direccion):
    """Segundos del enlace al deslizador movido, y la visita, que queda ahí."""
    visita = Visita(navegador, direccion)
    pagina, inicio = frenar(visita.pagina), time.perf_counter()
    pagina.goto(f"{direccion}{LECCION}.html", wait_until="commit")
    pagina.press(".deslizador input", "ArrowRight")
    pagina.wait_for_selector('.deslizador picture > img[src$="angosto1.webp"]')
    return time.perf_counter() - inicio, visita


def en_jupyterlab(navegador, temporal):
    """Segundos de `minicuadrados abrir` al deslizador movido."""
    pagina, inicio = frenar(navegador.new_page(**TELEFONO)), time.perf_counter()
    pagina.set_default_timeout(ESPERA)
    with servidor(temporal) as direccion:
        lab = Laboratorio(pagina, direccion.replace("00_inicio", LECCION), temporal / "curso")
        lab.ejecutar_todo()
        celda = lab.celda("explorar_grado")
        celda.locator(".noUi-handle").press("ArrowRight")
        celda.locator('.mc-visor img[alt*="Grado 2"]').wait_for()
        segundos = time.perf_counter() - inicio
    pagina.close()
    return segundos


def pasos(pagina):
    pagina.wait_for_selector("main.medida")
    pagina.locator(".deslizador").first.evaluate(CRONOMETRO)
    pagina.locator(".deslizador input").first.focus()
    pagina.wait_for_timeout(1000)  # se lee la gráfica antes de moverla
    for i, tecla in enumerate((["ArrowRight"] * 3 + ["ArrowLeft"] * 3) * 4):
        pagina.wait_for_timeout(120)
        pagina.keyboard.press(tecla)
        pagina.wait_for_function(f"pasos.length > {i}", polling=50)
    tiempos = pagina.evaluate("pasos")
    return f"{statistics.median(tiempos):.0f} ms (máximo, {max(tiempos):.0f})"


def comprobar(visita):
    ejercicio = visita.ejercicio("4.3")
    ejercicio.locator('[name="valor"]').fill("25")
    inicio = time.perf_counter()
    assert enviar(ejercicio).startswith("✓")
    return time.perf_counter() - inicio


def primera_carga(navegador, direccion, nombre):
    visita = Visita(navegador, direccion)
    visita.ir(nombre).wait_for_load_state("networkidle")
    total = visita.pagina.evaluate(BYTES)
    visita.contexto.close()
    return total / 1e6, nombre


def medir(navegador, sitio, temporal):
    with servir(sitio) as direccion:
        tiempos = []
        for _ in range(5):
            segundos, visita = en_el_sitio(navegador, direccion)
            tiempos.append(segundos)
            if len(tiempos) < 5:
                visita.contexto.close()
        propio, teclas = statistics.median(tiempos), pasos(visita.pagina)
        fria, siguiente = comprobar(visita), comprobar(visita)
        visita.ir(f"{LECCION}.html")
        guardada = comprobar(visita)
        dobles = pasos(visita.ir(f"{DE_DOS_CONTROLES}.html"))
        visita.contexto.close()
        paginas = sorted(ruta.name for ruta in sitio.glob("[0-9]*.html"))
        megas, mayor = max(primera_carga(navegador, direccion, nombre) for nombre in paginas)
    rival = en_jupyterlab(navegador, temporal)
    yield ["Del enlace al deslizador movido (mediana de 5)", f"{propio:.2f} s", ""]
    yield ["Lo mismo, arrancando JupyterLab", f"{rival:.1f} s", ""]
    yield ["Veces", f"{rival / propio:.1f}×", "10×"]
    yield [f"Primera carga de la lección más pesada ({mayor})", f"{megas:.2f} MB", "2 MB"]
    yield ["Un paso del deslizador del grado (mediana de 24)", teclas, "33 ms"]
    yield ["Un paso del de la lección 1, con dos controles", dobles, "33 ms"]
    yield ["Primera comprobación, sin caché", f"{fria:.1f} s", ""]
    yield ["Primera comprobación, con caché", f"{guardada:.1f} s", ""]
    yield ["Las siguientes", f"{siguiente:.2f} s", ""]


def main(sitio=None):
    with tempfile.TemporaryDirectory() as carpeta:
        temporal = Path(carpeta)
        if not sitio:
            (cuadernos := temporal / "fuente" / "notebooks").mkdir(parents=True)
            for leccion in (LECCION, DE_DOS_CONTROLES):
                shutil.copy(RAIZ / "notebooks" / f"{leccion}.ipynb", cuadernos)
            sitio = temporal / "web"
            construir(cuadernos.parent, sitio, con_pdf=False)
        with abrir_navegador() as navegador:
            filas = medir(navegador, Path(sitio).resolve(), temporal)
            tabla("La edición web", ["Medida", "Valor", "Meta"], filas)


if __name__ == "__main__":
    main(*sys.argv[1:])
