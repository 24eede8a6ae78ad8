"""Tenth stage: the truncated SVD, by subspace iteration on AᵀA.

A task takes a few columns of the basis through all of A, so its dense operands stay small, and tasks add nothing up.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from fahras.knowledge.arrays import Array, load, save
from fahras.knowledge.build.job import Folders, Job
from fahras.knowledge.build.matrix import Matrix, open_slab
from fahras.knowledge.lsa import quantize
from fahras.parallel import cores

PASSES = 3
EARLY_SLABS = 12
"""Every pass but the last reads only so many: they find the rough directions as well as all would."""
SPARE_COLUMNS = 150
BLOCK_COLUMNS = 64
ARTICLES_PER_DIMENSION = 6
FEWEST_DIMENSIONS = 64
_ROWS_AT_ONCE = 8192
_WORTH_THREADS = 20_000_000


def decompose(job: Job) -> dict[str, object]:
    work, base = job.folders
    articles, width = len(load(base, "types")), job.folders.read("matrix-facts")["latent_terms"]
    wanted = min(job.settings.dimensions, max(FEWEST_DIMENSIONS, articles // ARTICLES_PER_DIMENSION))
    columns = min(articles, width, wanted + SPARE_COLUMNS)

    stride = -(-job.folders.read("matrix-facts")["slabs"] // EARLY_SLABS)
    basis = _sketch(job.folders, columns, width)
    for done in range(1, PASSES + 1):
        product = _multiply(job, basis, 1 if done == PASSES else stride, f"Decomposing ({done} of {PASSES})")
        # The workers are idle now. On a busy machine, threads make a small task several times slower.
        with threadpool_limits(cores() if product.size > _WORTH_THREADS else 1):
            if done < PASSES:
                basis = product @ _whitener(_gram(product)).astype(np.float32)
            else:
                basis, singular_values = _nystrom(basis, product, wanted)
        del product

    vectors, scales = np.zeros(basis.shape, np.int8), np.zeros(width, np.float32)
    for rows in _row_chunks(basis):
        vectors[rows], scales[rows] = quantize(basis[rows])
    save(base, "term-vectors", vectors)
    save(base, "term-scales", scales)
    save(base, "singular-values", singular_values.astype(np.float32))
    for path in work.glob("block-*"):
        path.unlink()
    return {"dimensions": len(singular_values)}


def multiply_block(folders: Folders, task: tuple[int, int]) -> None:
    block, stride = task
    basis = np.load(folders.work / f"block-{block}.npy")
    product = np.zeros_like(basis)
    for matrix in _slabs(folders, stride):
        product += matrix.T @ (matrix @ basis)
    save(folders.work, f"block-product-{block}", product)


def _slabs(folders: Folders, stride: int = 1) -> Iterator[Matrix]:
    facts = folders.read("matrix-facts")
    return (open_slab(folders.work, slab, facts["latent_terms"]) for slab in range(0, facts["slabs"], stride))


def _sketch(folders: Folders, columns: int, width: int) -> Array:
    """Random sums of articles: a start that is half a pass ahead of random numbers, at almost no cost."""
    random, basis, first = np.random.default_rng(0), np.zeros((width, columns), np.float32), 0
    for matrix in _slabs(folders) if columns else ():
        rows = np.arange(matrix.shape[0])
        signs = random.choice(np.array([-1, 1], np.float32), len(rows))
        spread = sparse.csr_array((signs, (rows, (rows + first) % columns)), shape=(len(rows), columns))
        sums = (matrix.T @ spread).tocoo()
        basis[sums.row, sums.col] += sums.data
        first += len(rows)
    return basis


def _multiply(job: Job, basis: Array, stride: int, title: str) -> Array:
    work = job.folders.work
    blocks = [slice(start, start + BLOCK_COLUMNS) for start in range(0, basis.shape[1], BLOCK_COLUMNS)]
    for block, columns in enumerate(blocks):
        save(work, f"block-{block}", np.ascontiguousarray(basis[:, columns]))
    product = np.empty_like(basis)
    for block, _ in enumerate(job.each(title, multiply_block, [(block, stride) for block in range(len(blocks))])):
        product[:, blocks[block]] = np.load(work / f"block-product-{block}.npy")
    return product


def _nystrom(basis: Array, product: Array, wanted: int) -> tuple[Array, Array]:
    """V and S from Q and Z = AᵀAQ, taking AᵀA to be Z (QᵀZ)⁻¹ Zᵀ, which gains most of a pass."""
    inner = (basis.T @ product).astype(np.float64)
    whitener = _whitener((inner + inner.T) / 2, floor=1e-5)
    squares, rotation = np.linalg.eigh(whitener.T @ _gram(product) @ whitener)
    singular_values = np.sqrt(squares[::-1][:wanted])
    return product @ (whitener @ rotation[:, ::-1][:, :wanted] / singular_values).astype(np.float32), singular_values


def _gram(vectors: Array) -> Array:
    """In double precision, because it squares the spread of the singular values."""
    gram = np.zeros((vectors.shape[1],) * 2)
    for rows in _row_chunks(vectors):
        chunk = vectors[rows].astype(np.float64)
        gram += chunk.T @ chunk
    return gram


def _whitener(gram: Array, floor: float = 1e-12) -> Array:
    """W such that WᵀGW is the identity, leaving out directions that are only rounding error."""
    values, vectors = np.linalg.eigh(gram)
    real = values > floor * values.max(initial=0)
    whitener: Array = vectors[:, real] / np.sqrt(values[real])
    return whitener


def _row_chunks(vectors: Array) -> Iterator[slice]:
    return (slice(start, start + _ROWS_AT_ONCE) for start in range(0, len(vectors), _ROWS_AT_ONCE))
