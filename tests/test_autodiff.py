"""Autodiff against closed forms, the autograd package, finite differences and the layers."""

import operator
import tracemalloc
from itertools import permutations, product

import autograd
import autograd.numpy as anp
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nnlib as nn
from nnlib import autodiff as ad
from nnlib.autodiff import Variable
from nnlib.plots.graph import MAX_NODES, computation_graph
from nnlib.plots.style import SIZE, new_figure
from tests.support.peers import import_torch

pytestmark = pytest.mark.filterwarnings("error")
ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv, operator.pow]


def shared_node():
    a = Variable(3, "a")
    b = (a * a).named("b")
    return a, ((b * b).named("s") + b).named("c")


def test_a_node_used_several_times():
    a, c = shared_node()
    c.backward()
    assert (c.value, a.grad) == (90, 114)


def test_backward_twice_gives_the_same_gradient():
    x = Variable(2)
    y = 3 * x * x
    for _ in range(2):
        y.backward()
        assert x.grad == 12


def test_a_long_chain_needs_no_recursion():
    y = x = Variable(1.0)
    for _ in range(5000):
        y = y + x
    y.backward()
    assert x.grad == 5001


def test_many_paths_are_not_walked_one_by_one():
    y = x = Variable(1.0)
    for _ in range(200):
        y = y + y
    y.backward()
    assert x.grad == 2.0**200


@pytest.mark.parametrize(
    ("shape", "expected"),
    [((3,), [12.0, 15, 18]), ((3, 1), [[6.0], [15], [24]]), ((1, 1), [[45.0]]), ((), 45.0)],
)
def test_broadcasting(shape, expected):
    b = Variable(np.zeros(shape))
    ((np.ones((3, 3)) + b) * np.arange(1, 10).reshape(3, 3)).sum().backward()
    assert_array_equal(b.grad, expected, strict=True)


@pytest.mark.parametrize("constant", [2, 2.5, np.float64(2), np.array([2, 3]), [2.0, 3.0]])
@pytest.mark.parametrize("op", ARITHMETIC)
@pytest.mark.parametrize("side", [1, -1])
def test_a_constant_on_either_side(constant, op, side):
    x, plain = Variable([1.5, 0.5]), np.asarray(constant, dtype=float)
    total = op(*[constant, x][::side]).sum()
    total.backward()
    value, grad = autograd.value_and_grad(lambda v: op(*[plain, v][::side]).sum())(x.value)
    assert_allclose(total.value, value)
    assert_allclose(x.grad, grad)


@pytest.mark.parametrize("shapes", [*product([(3,), (2, 3), (1, 3)], [(3,), (3, 4)])])
def test_matrix_products(shapes):
    rng = np.random.default_rng(0)
    x, y = (rng.normal(size=shape) for shape in shapes)
    wanted = autograd.grad(lambda pair: anp.sin(pair[0] @ pair[1]).sum())((x, y))
    a, b = Variable(x), Variable(y)
    ad.sin(a @ y).sum().backward()
    for left in (x, x.tolist()):
        ad.sin(left @ b).sum().backward()
        assert_allclose(b.grad, wanted[1], strict=True)
    assert_allclose(a.grad, wanted[0], strict=True)


# Each takes a library and two earlier results, and keeps clear of poles and overflow.
STEPS = [
    lambda m, a, b: a + b,
    lambda m, a, b: a - b,
    lambda m, a, b: a * b,
    lambda m, a, b: a / (1 + b**2),
    lambda m, a, b: (1.5 + m.sin(a)) ** m.cos(b),
    lambda m, a, b: m.exp(-abs(a + 0.3)),
    lambda m, a, b: m.log(2 + m.tanh(a)),
    lambda m, a, b: m.sqrt(1 + a * a),
    lambda m, a, b: m.tanh(square(a) @ square(b).T),
    lambda m, a, b: square(a).sum(axis=0),
    lambda m, a, b: square(a).mean(axis=-1, keepdims=True),
    lambda m, a, b: a.mean(),
    lambda m, a, b: square(a)[[0, 2, 0]],
    lambda m, a, b: square(a).reshape(9)[2:5],
    lambda m, a, b: m.concatenate([square(a), square(b)], axis=1)[:, 1:4],
]


def square(a):
    return a * np.linspace(0.5, 1.5, 9).reshape(3, 3)


def random_expression(inputs, library, seed):
    rng, results = np.random.default_rng(seed), list(inputs)
    for step in rng.choice(len(STEPS), 12):
        a, b = (results[i] for i in rng.integers(len(results), size=2))
        results.append(STEPS[step](library, a, b))
    return sum(library.sin(result).sum() for result in results)


@pytest.mark.parametrize("seed", range(100))
def test_random_expressions_agree_with_autograd(seed):
    rng = np.random.default_rng(seed)
    arrays = [rng.normal(size=shape) for shape in [(), (3,), (3, 1), (1, 3), (3, 3)]]
    value, grads = autograd.value_and_grad(random_expression)(arrays, anp, seed)
    variables = [Variable(array) for array in arrays]
    output = random_expression(variables, ad, seed)
    output.backward()
    assert_allclose(output.value, value)
    for variable, grad in zip(variables, grads, strict=True):
        assert_allclose(variable.grad, grad, atol=1e-10, strict=True)


@pytest.mark.parametrize("name", nn.activations.ACTIVATIONS)
@pytest.mark.parametrize("z", [0.7, np.array([-2.0, -0.3, 1.1])])
def test_activations_agree_with_finite_differences(name, z):
    x, h = Variable(z), 1e-6
    ad.activate(name, x).sum().backward()
    rise = nn.activations.apply(name, z + h) - nn.activations.apply(name, z - h)
    assert_allclose(x.grad, rise / (2 * h), atol=1e-8)


def test_a_classifier_agrees_with_the_layers():
    data = nn.datasets.blobs(12, classes=3)
    net = nn.mlp([2, 5, 3], "relu", "softmax", dtype=np.float64)
    w1, b1, w2, b2 = variables = [Variable(array) for array in net.parameters()]
    log_p = ad.log_softmax(ad.relu(data.x @ w1.T + b1) @ w2.T + b2)
    cost = -log_p[np.arange(12), data.y].mean()
    cost.backward()
    value, grads = nn.loss_and_gradients(net, data.x, data.y)
    assert_allclose(cost.value, value)
    for variable, grad in zip(variables, grads, strict=True):
        assert_allclose(variable.grad, grad, atol=1e-12)


@pytest.mark.parametrize("name", ["exp", "log", "sqrt", "sin", "cos", "tanh", "abs", "negative"])
def test_numpy_functions_are_recorded(name):
    x = Variable(0.7)
    getattr(np, name)(x).backward()
    assert_allclose(x.grad, autograd.grad(getattr(anp, name))(0.7))


def test_powers_of_zero_and_of_negative_numbers():
    x = Variable([0.0, -2.0])
    sum(x**k for k in range(4)).sum().backward()
    assert_array_equal(x.grad, [1, 1 - 4 + 12])
    exponent = Variable(2.0)
    (0.0**exponent).backward()
    assert exponent.grad == 0


def test_float32_stays_float32():
    x = Variable(np.ones(3, np.float32))
    (ad.sigmoid(2 * x - 0.5) ** 2).mean().backward()
    assert x.grad.dtype == np.float32


def test_nothing_is_shared_with_the_caller_or_between_gradients():
    mine = np.ones(2)
    a, b = Variable(mine), Variable(mine)
    (a + b).sum().backward()
    a.grad *= 5
    a.value -= a.grad
    assert_array_equal([a.value, mine, b.grad], [[-4, -4], [1, 1], [1, 1]])


def test_a_plain_number_can_be_assigned():
    x = Variable(1.0)
    x.value = 4
    (x * x).backward()
    assert x.grad == 8


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda v: v.backward(), ValueError, r"shape \(3,\).*\.sum\(\)"),
        (lambda v: v @ np.ones((2, 2)), ValueError, r"\(3,\) @ \(2, 2\)"),
        (lambda v: v + "oak", ValueError, "only numbers"),
        (lambda v: Variable([v, v]), ValueError, "only numbers"),
        (lambda v: ad.activate("rellu", v), ValueError, "relu"),
        (np.sum, TypeError, r"np\.sum would lose the gradient"),
        (np.arctan, TypeError, r"np\.arctan would lose the gradient"),
        (lambda v: operator.iadd(np.ones(3), v), TypeError, r"a = a \+ v"),
    ],
)
def test_mistakes_are_explained(mistake, error, words):
    with pytest.raises(error, match=words):
        mistake(Variable([1.0, 2.0, 3.0]))


def drawn(output, **options):
    return computation_graph(new_figure(SIZE).subplots(), output, **options)


def test_the_picture_shows_formulas_values_slopes_and_gradients():
    texts = [t.get_text() for t in drawn(shared_node()[1], gradients=True, slopes=True).ax.texts]
    assert {"b = a × a", "c = s + b", "90", "grad 19", "grad 114"} <= set(texts)
    assert sorted(t for t in texts if t.startswith("×")) == sorted(["× 1", "× 3", "× 9"] * 2)


def test_arrows_run_left_to_right_and_never_through_a_box():
    x, w = Variable(np.ones((4, 2))), Variable(np.ones((2, 2)))
    diagram = drawn((ad.tanh(x @ w) @ w + x).sum(), slopes=True)
    boxes = np.array([diagram.places[i] for i in range(len(diagram.names))])
    assert len(diagram.curves) == 8
    for curve in diagram.curves.values():
        assert (np.diff(curve[:, 0]) > 0).all()
        along = np.linspace(curve[0, 0], curve[-1, 0], 200)
        points = np.column_stack([along, np.interp(along, *curve.T)])
        assert not (np.abs(points[:, None] - boxes) < 0.99 * diagram.half).all(axis=2).any()


def test_a_lone_node_is_drawn_and_a_huge_graph_refused():
    x = Variable(2.0, "cost in $")
    drawn(x, gradients=True).ax.figure.draw_without_rendering()
    with pytest.raises(ValueError, match=f"holds {MAX_NODES} nodes"):
        drawn(sum([x] * MAX_NODES))


def agrees_with_autograd(function, *arrays):
    variables = [Variable(array) for array in arrays]
    result = function(*variables)
    weights = np.random.default_rng(0).normal(size=result.shape)
    (result * weights).sum().backward()
    assert_allclose(result.value, function(*arrays), strict=True)
    for i, variable in enumerate(variables):
        slope = autograd.grad(lambda *given: anp.sum(function(*given) * weights), i)(*arrays)
        assert_allclose(variable.grad, slope, atol=1e-12, strict=True)


@pytest.mark.parametrize("left", [(3,), (2, 3), (4, 2, 3), (5, 1, 2, 3), (1, 4, 1, 3)])
@pytest.mark.parametrize("right", [(3,), (3, 2), (4, 3, 2), (1, 3, 1), (5, 4, 3, 6)])
def test_products_of_stacks_broadcast(left, right):
    rng = np.random.default_rng(0)
    agrees_with_autograd(operator.matmul, rng.normal(size=left), rng.normal(size=right))


@pytest.mark.parametrize("axes", list(permutations(range(3))))
def test_transpose_in_each_order(axes):
    x = np.random.default_rng(0).normal(size=(2, 3, 4))
    agrees_with_autograd(lambda v: v.transpose(axes), x)
    weights, variable = x.transpose(axes), Variable(x)
    (variable.transpose(*[axis - 3 for axis in axes]) * weights).sum().backward()
    assert_array_equal(variable.grad, x)


def test_rows_picked_by_a_table_of_tokens():
    table = np.random.default_rng(0).normal(size=(4, 3))
    agrees_with_autograd(lambda v: v[np.array([[0, 3, 3], [3, 1, 0]])], table)


def test_softmax_under_a_mask():
    rng, allowed = np.random.default_rng(0), np.tril(np.ones((4, 4)))
    scores, weights = rng.normal(size=(2, 2, 4, 4))

    def plain(z):
        kept = anp.exp(z) * allowed
        return anp.sum(weights * kept / anp.sum(kept, axis=-1, keepdims=True))

    z = Variable(scores + 1000)
    p = ad.softmax(z + np.where(allowed, 0, -np.inf))
    (p * weights).sum().backward()
    assert not np.triu(p.value, 1).any() and not np.triu(z.grad, 1).any()
    assert_allclose(z.grad, autograd.grad(plain)(scores), atol=1e-12)


def test_single_precision_survives_a_numpy_constant():
    x = Variable(np.ones((2, 3), np.float32))
    cost = ad.softmax(x / np.sqrt(3)).mean()
    cost.backward()
    assert cost.value.dtype == x.grad.dtype == np.float32


def test_parameters_do_not_share_a_gradient():
    a, b = Variable([1.0]), Variable([2.0])
    (a + b).sum().backward()
    a.grad *= 0
    assert b.grad == 1


@pytest.mark.parametrize("optimizer", [nn.SGD(0.1), nn.SGD(0.1, 0.9), nn.Adam(0.05)])
def test_descent_steps_as_pytorch_does(optimizer):
    torch = import_torch()
    ours = [Variable([1.0, -2.0]), Variable(0.5), Variable([3.0])]
    theirs = [torch.tensor(np.array(v.value), requires_grad=True) for v in ours]
    descent, rate = nn.Descent(ours, optimizer), optimizer.learning_rate / 2
    if isinstance(optimizer, nn.Adam):
        peer = torch.optim.Adam(theirs, rate)
    else:
        peer = torch.optim.SGD(theirs, rate, optimizer.momentum)
    for step in range(6):
        peer.zero_grad()
        for w, b, sometimes in (ours, theirs):
            ((w * b - 1) ** 2 + (sometimes**2 if step % 2 else 0)).sum().backward()
        descent.step(0.5)
        peer.step()
    for variable, tensor in zip(ours, theirs, strict=True):
        assert_allclose(variable.value, tensor.detach().numpy())


def test_descent_names_its_misuses():
    w = Variable([1.0])
    with pytest.raises(ValueError, match="result of a calculation"):
        nn.Descent([w * 0.1], nn.SGD())
    with pytest.raises(ValueError, match="backward"):
        nn.Descent([w], nn.SGD()).step()


@pytest.mark.parametrize("name", ["forward_sweep", "reverse_sweep"])
def test_a_sweep_follows_the_branch_that_is_taken(name):
    explorer = getattr(nn.explore, name)(lambda x, y: x * y if x > 0 else (x + y) * x * y)
    before = explorer.painter.paint().copy()
    explorer.set(x=-1)
    assert (explorer.painter.paint() != before).any()


@pytest.mark.parametrize("function", [ad.softmax, ad.log_softmax])
def test_a_row_that_is_wholly_masked_is_refused(function):
    scores = Variable(np.ones((2, 3))) + np.array([[-np.inf, 0, 0], [-np.inf] * 3])
    with pytest.raises(ValueError, match="mask"):
        function(scores)


def test_picking_entries_one_by_one_needs_memory_in_proportion():
    vector = Variable(np.ones(3000))
    tracemalloc.start()
    sum(vector).backward()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (vector.grad == 1).all() and peak < 3000 * 4000  # a copy for each is 3000 × 24000 bytes
