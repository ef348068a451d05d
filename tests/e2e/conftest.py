from support.pool_fixtures import learner, pool, start_pool  # noqa: F401
from support.tls import keys  # noqa: F401
