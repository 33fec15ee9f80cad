"""`calificar --ejecutar`, con núcleos de verdad y una carpeta personal de mentira."""

import json
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from minicuadrados.aula.calificacion import ejecucion
from minicuadrados.aula.cuadernos import cuaderno
from minicuadrados.aula.tarea import cargar_fuente
from minicuadrados.cli import main
from tests.aula.alumnado import GUARDADAS, escribir, leer_notas


@pytest.fixture(autouse=True)
def carpeta(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def sin_salidas(alumno, *antes):
    """La tarea 1 resuelta, con esas celdas tras la de los datos y sin ejecutar."""
    datos = json.loads(cuaderno(cargar_fuente("1").para(alumno), "1", alumno, True))
    datos["cells"][2:2] = [{"cell_type": "code", "source": celda} for celda in antes]
    return json.dumps(datos | {"cells": [celda | {"outputs": []} for celda in datos["cells"]]})


def test_las_entregas_de_la_primera_version_conservan_su_nota():
    # Aquel enunciado admitía un error de 0.01 en las cifras perdidas.
    agua = (GUARDADAS / "tarea4_0.1.0.ipynb.json").read_text(encoding="utf-8")
    agua, veces = re.subn(
        r"(cifras_perdidas = np.log10\(np.linalg.cond\(C.T @ C\)\))", r"\1 + 0.009", agua
    )
    escribir("e", {"agua.ipynb": agua})
    shutil.copy(GUARDADAS / "entrega_0.1.0.ipynb.json", "e")
    for opciones, esperadas in [
        ([], ["", ""]),
        (["--ejecutar"], ["100", "85"]),
        ([], ["100", "85"]),
    ]:
        assert veces == 1 and main(["calificar", "e", *opciones]) == 0
        filas = Path("notas.csv").read_text(encoding="utf-8-sig").splitlines()[1:]
        assert [fila.split(";")[2] for fila in filas] == esperadas


def test_los_habitos_de_un_alumno_no_tocan_el_equipo_ni_cuestan_puntos(tmp_path, monkeypatch):
    casa = tmp_path / "casa"
    escribir(casa, {"datos.csv": "del docente"})
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(casa))
    marca, ajeno = casa / "orden", str(casa / "datos.csv")
    habitos = [
        "import os\nopen(os.path.expanduser('~/datos.csv'), 'w').write('x')",
        "%cd ~\nos.remove('datos.csv')",
        f"open({ajeno!r}, 'w')",
        f"os.remove({ajeno!r})",
        f"%%capture\n!echo > {marca}",
        f"try:\n    import no_existe\nexcept ImportError:\n    !echo > {marca}",
        f"r = !echo > {marca}",
        f"%%bash\necho > {marca}",
        f"%pip --version > {marca}",
        f"os.system('echo > {marca}')",
        "import multiprocessing\nwith multiprocessing.Pool(2) as p:\n    p.map(abs, [1, 2])",
        "input()",
        "exit()",
        "print('otra vez' * 10**6)",
    ]
    escribir("e", {"a.ipynb": sin_salidas("007", *habitos)})
    assert main(["calificar", "e", "--ejecutar"]) == 0
    assert leer_notas()["007"]["nota"] == "100"
    assert {r.name: r.read_text() for r in casa.iterdir()} == {"datos.csv": "del docente"}


def test_lo_que_falla_en_este_equipo_sigue_pendiente_con_su_causa(monkeypatch):
    monkeypatch.setattr(ejecucion, "MAX_MEMORIA_MB", 300)
    llena = "import time\nm = [np.ones(10**7) for _ in range(5)]\nwhile True:\n    time.sleep(1)"
    falta = sin_salidas("falta", "while True:\n    pass").replace(
        "masa = (", "import no_existe; masa = ("
    )
    escribir("e", {"a.ipynb": falta})
    escribir("f", {"b.ipynb": sin_salidas("memoria", llena)})
    assert main(["calificar", "e", "--ejecutar", "--limite", "8"]) == 0
    assert main(["calificar", "f", "--ejecutar"]) == 0
    filas = leer_notas()
    assert [filas["falta"][c] for c in ("nota", "p4", "p5", "p6")] == ["", "15", "", "15"]
    assert "no_existe" in filas["falta"]["observaciones"]
    assert filas["memoria"]["nota"] == "" and "300 MB" in filas["memoria"]["observaciones"]


def test_sin_espacio_temporal_la_orden_se_detiene_y_no_culpa_al_alumno(monkeypatch, capsys):
    monkeypatch.setattr(ejecucion, "MIN_DISCO_MB", 10**12)
    escribir("e", {"a.ipynb": sin_salidas("007")})
    assert main(["calificar", "e", "--ejecutar"]) == 1
    assert (
        "Libera espacio" in capsys.readouterr().err and leer_notas()["007"]["estado"] == "pendiente"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="en Windows no se envía SIGINT a otro proceso")
def test_ctrl_c_detiene_los_nucleos_y_guarda_lo_terminado():
    dormida = sin_salidas("lenta", "import time\ntime.sleep(3000)")
    escribir("e", {"a.ipynb": sin_salidas("007"), "b.ipynb": dormida})
    orden = [
        sys.executable,
        "-m",
        "minicuadrados",
        "calificar",
        "e",
        "--ejecutar",
        "--limite",
        "3000",
    ]
    with psutil.Popen(
        orden,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as proceso:
        assert proceso.stderr.read(18) == b"Ejecutadas: 1 de 2"
        nucleos = proceso.children(recursive=True)
        proceso.send_signal(signal.SIGINT)
        assert proceso.wait(120) == 130 and b"Traceback" not in proceso.stderr.read()
    assert not psutil.wait_procs(nucleos, 60)[1]
    assert {q: f["estado"] for q, f in leer_notas().items()} == {
        "007": "calificada",
        "lenta": "pendiente",
    }


def test_un_error_ajeno_deja_pendiente_solo_lo_que_pudo_causar():
    """Una celda que usa algo de más abajo se repite; lo que aun así falla no vale cero."""

    def con(alumno, masa, *despues):
        datos = json.loads(sin_salidas(alumno))
        (celda,) = [c for c in datos["cells"] if "masa = (" in "".join(c["source"])]
        celda["source"] = masa
        datos["cells"] += [{"cell_type": "code", "source": fuente} for fuente in despues]
        return json.dumps(datos)

    recta = "m, b = np.polyfit(x, y, 1)"
    colab = f"%%time\nfrom google.colab import files\n{recta}\nmasa = (lectura - b) / m"
    entregas = {
        "colab": con("colab", colab),
        "desorden": con("desorden", "masa = u / m", "u = lectura - b", recta),
        "borrador": con("borrador", "masa = -m", f"{recta}\nmasa = (lectura - b) / m"),
        "errada": con("errada", "masa = lectura / m", recta),
        "borrada": con("borrada", "masa = (lectura - corte) / m", recta),
        "influye": con("influye", "masa = -lectura", "import no_existe\nmasa = no_existe.masa"),
        "inocua": con("inocua", "masa = -lectura", "import no_existe"),
    }
    escribir("e", {f"{quien}.ipynb": texto for quien, texto in entregas.items()})
    assert main(["calificar", "e", "--ejecutar"]) == 0
    filas = leer_notas()
    assert [filas[quien]["nota"] for quien in entregas] == ["100", "100", "100", "", "", "", "85"]
    assert "corte" in filas["borrada"]["observaciones"]
