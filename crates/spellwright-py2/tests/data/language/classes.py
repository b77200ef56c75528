class A:
    kind = 'a'
    def who(self): return 'A'
class B(A): pass
class C(A):
    def who(self): return 'C' + A.who(self)
class D(B, C): pass
print D().who(), C().who(), D.kind, issubclass(D, A), isinstance(D(), (int, C)), type(D()), D, D.__bases__[0]
class Base(object):
    def who(self): return 'Base'
    @classmethod
    def make(cls): return cls.__name__
    @staticmethod
    def plain(n): return n
class Left(Base):
    def who(self): return 'Left' + super(Left, self).who()
class Right(Base):
    def who(self): return 'Right' + super(Right, self).who()
class Both(Left, Right): pass
print Both().who(), Both.make(), Both().make(), Both().plain(1), type(Both()), [c.__name__ for c in Both.__mro__]
class Box(object):
    def __init__(self): self.__size = 1
    def get(self): return self.__size
    def set(self, size): self.__size = size * 2
    size = property(get, set)
    fixed = property(fget=get)
box = Box(); box.size += 2
print box.size, box.__dict__, hasattr(box, 'no'), getattr(box, 'no', 0), box.get == box.get, 'get' in dir(box)
try: box.fixed = 1
except AttributeError, e: print e
class Proxy(object):
    def __init__(self, inner): object.__setattr__(self, 'inner', inner)
    def __getattr__(self, name): return getattr(self.inner, name)
    def __setattr__(self, name, value): print 'set', name, value
proxy = Proxy([2, 1]); proxy.sort(); proxy.x = 1; print proxy.inner
class Single(object):
    made = None
    def __new__(cls):
        cls.made = cls.made or object.__new__(cls)
        return cls.made
class Doubled(object):
    def __get__(self, instance, owner): return owner.__name__ * 2
class Q(object): name = Doubled()
print Single() is Single(), Q().name, type('T', (Base,), {'n': 1})().n, isinstance(1, object)
class V:
    def __init__(self, n): self.n = n
    def __repr__(self): return 'V(%d)' % self.n
    def __add__(self, other): return V(self.n + other)
    def __rmul__(self, other): return V(self.n * other)
    def __neg__(self): return V(-self.n)
    def __cmp__(self, other): return cmp(self.n, other.n)
    def __hash__(self): return self.n % 2
    def __nonzero__(self): return self.n > 0
    def __int__(self): return self.n
    def __call__(self, k): return self.n + k
v = V(1); v += 2
print v, 2 * v, -v, sorted([v, V(0)]), v == V(3), {V(1): 'a', V(3): 'b'}[v], bool(-v), int(v), v(1), '%d' % v
class Squares(object):
    def __len__(self): return 3
    def __getitem__(self, i):
        if i > 2: raise IndexError
        return i * i
    def __setitem__(self, i, value): print 'item', i, value
    def __lt__(self, other): return 'less'
s = Squares(); s[1] += 1
print list(s), 4 in s, list(reversed(s)), s < 1, 1 > s
class Countdown:
    n = 3
    def __iter__(self): return self
    def next(self):
        if not self.n: raise StopIteration
        self.n -= 1
        return self.n
print list(Countdown()), Countdown.n
