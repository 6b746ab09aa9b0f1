//! The lines that dtypespec sends and expects. See docs/runners.md.

use std::collections::HashMap;
use std::fmt;

#[derive(Clone)]
pub struct Tensor {
    pub dtype: String,
    pub shape: Vec<usize>,
    pub bits: Vec<u64>,
}

pub struct Request {
    pub id: String,
    pub op: String,
    pub out: String,
    pub attrs: HashMap<String, String>,
    pub inputs: Vec<Tensor>,
}

/// A reply other than a result.
pub enum Declined {
    Refused(String),
    Rejected(String),
    Unsupported(String),
}

impl Tensor {
    fn parse(text: &str) -> Option<Tensor> {
        let mut words = text.split_whitespace();
        let dtype = words.next()?.to_owned();
        let shape = match words.next()? {
            "scalar" => Vec::new(),
            sizes => sizes.split('x').map(|size| size.parse().ok()).collect::<Option<_>>()?,
        };
        let bits = words.map(|word| u64::from_str_radix(word, 16).ok()).collect::<Option<_>>()?;
        Some(Tensor { dtype, shape, bits })
    }

    /// One element as a scalar. A scalar stands for every element.
    pub fn element(&self, index: usize) -> Tensor {
        let bits = vec![self.bits[if self.shape.is_empty() { 0 } else { index }]];
        Tensor { dtype: self.dtype.clone(), shape: Vec::new(), bits }
    }

    /// One row of a reduction's input.
    pub fn row(&self, index: usize) -> Tensor {
        let length = self.shape[1];
        let bits = self.bits[index * length..][..length].to_vec();
        Tensor { dtype: self.dtype.clone(), shape: vec![length], bits }
    }
}

impl Request {
    pub fn parse(line: &str) -> Option<Request> {
        let mut parts = line.split('|');
        let mut head = parts.next()?.split_whitespace();
        let (id, op, out) = (head.next()?.to_owned(), head.next()?.to_owned(), head.next()?.to_owned());
        let attrs = head
            .map(|pair| pair.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())))
            .collect::<Option<_>>()?;
        let inputs = parts.map(Tensor::parse).collect::<Option<_>>()?;
        Some(Request { id, op, out, attrs, inputs })
    }
}

impl fmt::Display for Declined {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (word, why) = match self {
            Declined::Refused(why) => ("refused", why),
            Declined::Rejected(why) => ("rejected", why),
            Declined::Unsupported(why) => ("unsupported", why),
        };
        write!(f, "{word} {}", why.replace('\n', " "))
    }
}
