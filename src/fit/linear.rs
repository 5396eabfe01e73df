//! The little linear algebra that fitting needs. A matrix is a list of rows.

use crate::analysis::mean;

pub(super) type Matrix = Vec<Vec<f64>>;

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(super) fn transposed(rows: &[Vec<f64>]) -> Matrix {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}

/// Each row of `a` times each row of `b`.
pub(super) fn products(a: &[Vec<f64>], b: &[Vec<f64>]) -> Matrix {
    a.iter().map(|a| b.iter().map(|b| dot(a, b)).collect()).collect()
}

pub(super) fn column_means(rows: &[Vec<f64>]) -> Vec<f64> {
    transposed(rows).iter().map(|column| mean(column.iter().copied())).collect()
}

/// Between columns. It is 0 for a single row.
pub(super) fn covariance(rows: &[Vec<f64>]) -> Matrix {
    let scale = (rows.len().max(2) as f64 - 1.0).sqrt();
    let centred = |(column, mean): (Vec<f64>, f64)| column.iter().map(|value| (value - mean) / scale).collect();
    let columns: Matrix = transposed(rows).into_iter().zip(column_means(rows)).map(centred).collect();
    products(&columns, &columns)
}

/// The lower triangle whose product with its own transpose is a symmetric, positive definite matrix.
pub(super) struct Cholesky(Matrix);

impl Cholesky {
    pub(super) fn of(matrix: &[Vec<f64>]) -> Self {
        let mut lower = Matrix::new();
        for (index, given) in matrix.iter().enumerate() {
            let mut row = Self::forward(&lower, given);
            row.push((given[index] - dot(&row, &row)).max(f64::MIN_POSITIVE).sqrt());
            lower.push(row);
        }
        Self(lower)
    }

    fn forward(lower: &[Vec<f64>], values: &[f64]) -> Vec<f64> {
        let mut solved = Vec::with_capacity(values.len());
        for (index, row) in lower.iter().enumerate() {
            solved.push((values[index] - dot(row, &solved)) / row[index]);
        }
        solved
    }

    /// Turns values that have this matrix as their covariance into independent ones with an SD of 1.
    pub(super) fn whitened(&self, values: &[f64]) -> Vec<f64> {
        Self::forward(&self.0, values)
    }

    /// What the matrix must multiply to give `values`.
    pub(super) fn solve(&self, values: &[f64]) -> Vec<f64> {
        let mut solved = self.whitened(values);
        for (index, row) in self.0.iter().enumerate().rev() {
            solved[index] /= row[index];
            let known = solved[index];
            solved[..index].iter_mut().zip(row).for_each(|(value, factor)| *value -= factor * known);
        }
        solved
    }
}
