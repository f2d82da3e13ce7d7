package main

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"
)

// report prints medians. The first scenario is the floor.
func report(w io.Writer, scenarios []*scenario) error {
	fmt.Fprintf(w, "%s/%s, %d cores, %s. Medians; CPU is user and system time, which other load disturbs less.\n\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "scenario\truns\t      ms\t × floor\t  CPU ms\t × floor\tpeak MB\tanswer\tcompared")
	floor := scenarios[0]
	for _, s := range scenarios {
		wall, cpu, compared := median(s.wall), median(s.cpu), ""
		if s.base != nil {
			compared = fmt.Sprintf("%.2f × %s", wall/median(s.base.wall), s.base.name)
		}
		fmt.Fprintf(table, "%s\t%4d\t%8.2f\t%8.2f\t%8.2f\t%8.2f\t%7.1f\t%s\t%s\n",
			s.name, len(s.wall), wall, wall/median(floor.wall), cpu, cpu/median(floor.cpu), float64(s.peakBytes)/1e6, s.answer, compared)
	}
	return table.Flush()
}

// median is in milliseconds.
func median(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
}
