package worker_test

import (
	"context"
	"os"
	"strconv"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/path/worker"
)

func poolOf(t *testing.T, size int) *worker.Pool {
	pool := worker.NewPool("pid", size, os.Args[0], "worker", "pid")
	t.Cleanup(pool.Close)
	return pool
}

func open(t *testing.T, pool *worker.Pool) driver.Instance {
	instance, err := pool.Open(t.Context())
	require.NoError(t, err)
	return instance
}

func pidOf(t *testing.T, instance driver.Instance) int {
	pid, err := strconv.Atoi(instance.Run(t.Context(), host.Job{}).Answer)
	assert.NoError(t, err)
	return pid
}

func isRunning(pid int) bool {
	process, err := os.FindProcess(pid)
	return err == nil && process.Signal(syscall.Signal(0)) == nil
}

func TestEachRestartEndsTheOldProcess(t *testing.T) {
	instance := open(t, poolOf(t, 1))
	for range 2 {
		old := pidOf(t, instance)
		require.True(t, isRunning(old))
		var err error
		instance, err = instance.Restart(t.Context())
		require.NoError(t, err)
		assert.False(t, isRunning(old))
		assert.NotEqual(t, old, pidOf(t, instance))
	}
	instance.Release()
}

func TestRestartsThatFallTogetherShareAProcess(t *testing.T) {
	pool := poolOf(t, 3)
	instances := []driver.Instance{open(t, pool), open(t, pool), open(t, pool)}
	var before []int
	for _, instance := range instances {
		before = append(before, pidOf(t, instance))
	}
	after := make([]int, len(instances))
	var all sync.WaitGroup
	for i, instance := range instances {
		all.Go(func() {
			if resumed, err := instance.Restart(t.Context()); assert.NoError(t, err) {
				defer resumed.Release()
				after[i] = pidOf(t, resumed)
				assert.False(t, isRunning(before[i]))
			}
		})
	}
	all.Wait()
	// On a busy machine, one may find another's old process before that has ended.
	started := map[int]bool{}
	for _, pid := range after {
		started[pid] = true
	}
	for _, pid := range before {
		delete(started, pid)
	}
	assert.Len(t, started, 1, "%v, then %v", before, after)
}

func TestARestartThatIsCancelledFreesItsPlace(t *testing.T) {
	pool := poolOf(t, 1)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := open(t, pool).Restart(ctx)
	require.ErrorIs(t, err, context.Canceled)

	resumed, err := open(t, pool).Restart(t.Context())
	require.NoError(t, err)
	resumed.Release()
}
