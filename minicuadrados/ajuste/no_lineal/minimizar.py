"""El resolvedor no lineal: Levenberg-Marquardt para bajar y Gauss-Newton para afinar."""

from contextlib import suppress

import numpy as np

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.no_lineal.problema import Problema, Punto, jacobiana, jacobiana_rapida
from minicuadrados.ajuste.no_lineal.tangente import COSENO, Tangente, consejo
from minicuadrados.errores import NoConverge

SE_NULA = 1e-26  # Como y llega a 1, una Se menor que esta es puro redondeo.
_MAX_ITERACIONES = 2000
_MAX_TRABAJO = 2_000_000  # Iteraciones por puntos: con muchos datos se desiste antes.


def minimizar(problema: Problema, inicial: Reales) -> Tangente:
    """Un mínimo local de Se, ya comprobado, con el modelo linealizado en él.

    Primero se baja a zancadas; si así no se llega, se repite despacio y con mejores derivadas.
    """
    for despacio in (False, True):
        descenso = Descenso(problema, inicial, despacio)
        if len(problema.y) > 10_000 and not despacio:  # Casi todo el camino se hace con menos.
            with suppress(ValueError, IndexError):  # f puede exigir todos los puntos.
                descenso.probar(Descenso(problema.reducido(2000), inicial, despacio).bajar().p)
        try:
            for _ in range(4):  # Si lo hallado resulta ser un collado, se sigue bajando.
                tangente = _afinar(Tangente(problema, descenso.bajar()))
                if (vecino := tangente.vecino_mas_bajo()) is None:
                    return tangente
                descenso.probar(vecino.p)
            raise NoConverge("Se sigue bajando")
        except NoConverge as causa:
            fallo = consejo("El ajuste", causa, descenso.historial)
    raise fallo


class Descenso:
    """Levenberg-Marquardt: cada paso resuelve (JᵀJ + γ·D)·Δ = Jᵀe, donde γ es el `freno`."""

    def __init__(self, problema: Problema, inicial: Reales, despacio: bool = False) -> None:
        self.problema, self.despacio = problema, despacio
        self.punto, self.historial = problema.en(inicial), [inicial]
        self.freno, self.tolerancia = (1e4, 1e-15) if despacio else (1e-4, 1e-9)
        self.D = np.zeros(len(inicial))

    def bajar(self, pasos: int = _MAX_ITERACIONES) -> Punto:
        with suppress(np.linalg.LinAlgError):  # Si sobra un parámetro, lo dirá la tangente.
            for _ in range(min(pasos, 50 + _MAX_TRABAJO // len(self.problema.y))):
                if not self._avanzar():
                    break
        return self.punto

    def probar(self, p: Reales) -> float:
        """Pasa a p si ahí Se es menor, y dice cuánto bajó."""
        nuevo = self.problema.en(p)
        baja = self.punto.Se - nuevo.Se
        if baja > 0:
            self.punto = nuevo
            self.historial.append(p)
        return baja

    def _avanzar(self) -> bool:
        """Da un paso, con más y más freno hasta que Se baje. Dice si vale la pena dar otro."""
        f, (p, curva, Se) = self.problema.f, self.punto
        J = jacobiana(f, p, curva)[0] if self.despacio else jacobiana_rapida(f, p, curva)
        B, z = J.T.dot(J), (self.problema.y - curva).dot(J)
        # D olvida poco a poco: así, un parámetro que deja de influir no sale disparado.
        D = self.D = np.maximum(self.D / 2, B.diagonal())
        for fallos in range(12):
            inversa = np.linalg.inv(B + np.diag(self.freno * D + (D == 0)))
            paso = inversa.dot(z)
            promesa = paso.dot(z)  # Lo que, según J, bajará Se.
            if self.freno < 1e-3 and not promesa > self.tolerancia * Se + SE_NULA:
                self.probar(p + paso)
                return False
            # Si el camino es difícil, un punto intermedio dice cuánto se tuerce. El paso se corrige
            # (aceleración geodésica) o, si el giro es grande, se frena para no saltar a otro valle.
            giro = 0 * paso
            if fallos or promesa > 0.1 * Se or len(self.historial) > 8:
                giro = inversa.dot(100 * (f(p + 0.1 * paso) - curva).dot(J) - 10 * B.dot(paso))
            derecho = D.dot(giro * giro) <= 0.1 * D.dot(paso * paso)
            if derecho and (logro := self.probar(p + paso - giro) / promesa) > 0:
                # Cuanto mejor se cumple la promesa, menos freno hace falta y menos queda por bajar.
                alivio = max(1 - (2 * min(logro, 1) - 1) ** 3, 0.2 if self.despacio else 0.02)
                self.freno = max(self.freno * alivio, 1e-15)
                return (1 - logro) ** 2 * promesa > 1e-4 * self.tolerancia * Se
            # Con un freno de promesa/ΔᵀDΔ más, el paso queda a la mitad; luego, a un tercio…
            self.freno += (1 + fallos) * promesa / D.dot(paso * paso)
        return False


def _afinar(t: Tangente) -> Tangente:
    """Tan cerca del mínimo, Se ya no distingue un punto de otro, pero el paso sí: se dan pasos
    de Gauss-Newton mientras sigan menguando."""
    for _ in range(100):
        if t.promesa <= 100 * COSENO * t.Se**0.5 and (abs(t.paso) <= 1e-7 * abs(t.p)).all():
            t.p = t.p + t.paso  # Un paso tan corto no cambia J.
            return t
        if t.promesa > 1e-2 * t.Se**0.5 + 1e-10:  # Eso no es afinar.
            break
        siguiente = Tangente(t.problema, t.problema.en(t.p + t.paso))
        if not siguiente.promesa < 0.95 * t.promesa:
            break
        t = siguiente
    t.exigir_minimo()
    return t
